// Takes back what this computer stored under an ID that it has lost. That revives approvals, so only a person leads here.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { refusal } from "../../protocol/refusal";
import { NO_LOST_RECORDS } from "../../protocol/refusals/setup";
import type { RegistryEntry } from "../../protocol/schemas/registry";
import { listOf } from "../../protocol/words";
import { readOrEmpty } from "../../store/files/disk";
import { writeJson, writeText } from "../../store/files/durable";
import { readDisposable } from "../../store/files/json-file";
import { withLock } from "../../store/files/lock";
import { migrate } from "../../store/migrate/migrate";
import { copyStoreFile, isDisposable, storeFiles } from "../../store/projects/store-files";
import { log } from "../../store/projects/log";
import { lostProjectNames, lostRecords } from "../../store/projects/lost-records";
import type { Places } from "../../store/projects/places";
import { projectStore } from "../../store/projects/project";
import { editRegistry } from "./registry-edits";

const fields = z.record(z.string(), z.unknown());

/** Undefined if there are none. */
export function lostRecordsText(places: Places): string | undefined {
  const names = lostProjectNames(places);
  if (names.length === 0) return undefined;
  return `The vault has approvals and records of ${listOf(names, 10)} that this computer made under an earlier ID. To take them back, type /pace recover in the agent, or Repair the bridge in Obsidian.`;
}

/** Gives the projects' names. What the person has decided since then stands. */
export async function recoverRecords(places: Places): Promise<string[]> {
  const names = lostProjectNames(places);
  if (names.length === 0) throw refusal(NO_LOST_RECORDS);
  for (const { earlier, projects } of lostRecords(places)) {
    await migrate(places, earlier.store);
    await editRegistry(places, (present) => joinedRegistry(projects, present));
    const files = storeFiles(earlier.store).filter((file) => file.includes("/") && !isDisposable(file));
    for (const file of files) {
      const [top, name = ""] = file.split("/");
      await withLock(top === "projects" ? projectStore(places, name) : places.store, () =>
        takeBack(join(earlier.store, file), join(places.store, file)),
      );
    }
    rmSync(earlier.store, { recursive: true });
  }
  log(places, undefined, { kind: "answer", message: `The earlier records of ${names.join(", ")} were taken back.` });
  return names;
}

function joinedRegistry(earlier: RegistryEntry[], present: RegistryEntry[]): RegistryEntry[] {
  const clashes = (one: RegistryEntry, other: RegistryEntry): boolean =>
    one.name === other.name || (one.identity !== undefined && one.identity === other.identity);
  return [
    ...present.map((entry) => ({ ...earlier.find(({ name }) => name === entry.name), ...entry })),
    ...earlier.filter((entry) => !present.some((other) => clashes(entry, other))),
  ];
}

/** Journals are joined. Of two records, one that the person has answered since is the whole truth. */
function takeBack(from: string, to: string): void {
  if (!existsSync(to)) return copyStoreFile(from, to, true);
  const [earlier, later] = [readOrEmpty(from), readOrEmpty(to)];
  if (to.endsWith(".jsonl")) return later.startsWith(earlier) ? undefined : writeText(to, earlier + later);
  const present = readDisposable(later, fields);
  if (present && !("answers" in present)) writeJson(to, { ...readDisposable(earlier, fields), ...present });
}

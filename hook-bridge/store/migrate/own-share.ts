// Tells this computer's part of a store that several shared, by the log that only this computer has.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { eventSchema, type PaceEvent } from "../../protocol/schemas/events";
import { registrySchema, type RegistryEntry } from "../../protocol/schemas/registry";
import { namesIn, readOrEmpty } from "../files/disk";
import { readRotating } from "../files/journal";
import { readDisposable } from "../files/json-file";
import { HOOK_LOG } from "../projects/install-id";
import { readLog } from "../projects/log";
import type { Places } from "../projects/places";
import { registryPath, rootOf } from "../projects/registry";
import { identityOf } from "../repository/identity";
import { readSession, sessionsFolder } from "../sessions/sessions";
import { convertJson, filesIn, readFormat1 } from "./convert";

interface History {
  own: PaceEvent[];
  /** The log says nothing of what happened before this time. */
  since: number;
}

const approvedSchema = z.object({ receipt: z.object({ root: z.string(), at: z.number() }) });

export function entriesIn(places: Places): RegistryEntry[] {
  return readDisposable(readOrEmpty(registryPath(places)), registrySchema)?.projects ?? [];
}

/** A project's log in the store has every computer's events. */
export function foreignEvents(places: Places): PaceEvent[] {
  const { own, since } = historyOf(places);
  const times = new Set(own.map(({ at }) => at));
  return namesIn(join(places.store, "projects"))
    .flatMap((name) => readRotating(join(places.store, "projects", name, "events.jsonl"), eventSchema))
    .filter(({ at }) => !times.has(at) && (own.length === 0 || at >= since));
}

/** Removes from a copy of the store all that another computer did. */
export function keepOwnShare(copy: Places): void {
  const [history, foreign] = [historyOf(copy), foreignEvents(copy)];
  const projects = entriesIn(copy).filter(
    (entry) => rootOf(entry) ?? history.own.some(({ project }) => project === entry.name),
  );
  convertJson(registryPath(copy), registrySchema, () => ({ projects }));

  const dropped = new Set<string>();
  for (const name of namesIn(join(copy.store, "projects"))) {
    const [folder, entry] = [join(copy.store, "projects", name), projects.find((each) => each.name === name)];
    for (const path of entry ? ["events.jsonl", "events.jsonl.1"].map((log) => join(folder, log)) : [folder]) {
      rmSync(path, { recursive: true, force: true });
    }
    if (entry)
      for (const id of dropForeignRecords(join(folder, "changes"), entry, history)) dropped.add(`${name}/${id}`);
  }
  for (const { id, path } of filesIn(sessionsFolder(copy), ".jsonl")) {
    const { project = "", changes } = readSession(copy, id);
    const names = ({ session }: PaceEvent): boolean => session === id;
    const isForeign = foreign.some(names) || dropped.has(`${project}/${changes?.[project]}`);
    if (!history.own.some(names) && (isForeign || !projects.some(({ name }) => name === project))) rmSync(path);
  }
}

function historyOf(places: Places): History {
  const own = readLog(places);
  const isWhole = own.length > 0 && !existsSync(join(places.data, `${HOOK_LOG}.1`));
  return { own, since: isWhole ? 0 : (own[0]?.at ?? Infinity) };
}

/** Removes what is known of the changes that another computer approved, and gives their IDs. */
function dropForeignRecords(folder: string, entry: RegistryEntry, { own, since }: History): string[] {
  return filesIn(folder, ".json").flatMap(({ id, path }) => {
    const receipt = readFormat1(readOrEmpty(path), approvedSchema)?.receipt;
    if (!receipt) return [];
    const isOwn =
      receipt.at < since
        ? entry.identity === identityOf(receipt.root)
        : own.some(
            ({ kind, project, change, at }) =>
              kind === "approval" && project === entry.name && change === id && at >= receipt.at,
          );
    if (isOwn) return [];
    for (const file of [path, join(folder, `${id}.touched.jsonl`)]) rmSync(file, { force: true });
    return [id];
  });
}

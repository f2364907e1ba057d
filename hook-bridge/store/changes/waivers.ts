// The reasons for which the person has waived failing tests, to be offered again when the same tests fail.
import { join } from "node:path";
import * as z from "zod/mini";
import { failuresKey } from "../../protocol/rules/failures";
import type { CheckRun } from "../../protocol/schemas/change-record";
import { readOrEmpty } from "../files/disk";
import { writeJson } from "../files/durable";
import { readDisposable } from "../files/json-file";
import type { Project } from "../projects/project";

const MOST_WAIVERS = 20;

const waiversSchema = z.object({ waivers: z.array(z.object({ failures: z.string(), reason: z.string() })) });

function waiversPath({ store }: Project): string {
  return join(store, "waivers.json");
}

function readWaivers(project: Project): z.infer<typeof waiversSchema>["waivers"] {
  return readDisposable(readOrEmpty(waiversPath(project)), waiversSchema)?.waivers ?? [];
}

export function earlierWaiver(project: Project, run: Pick<CheckRun, "results">): string | undefined {
  const key = failuresKey(run);
  return key === undefined ? undefined : readWaivers(project).find(({ failures }) => failures === key)?.reason;
}

export function rememberWaiver(project: Project, run: CheckRun, reason: string): void {
  const failures = failuresKey(run);
  if (failures === undefined) return;
  const others = readWaivers(project).filter((waiver) => waiver.failures !== failures);
  writeJson(waiversPath(project), { waivers: [{ failures, reason }, ...others].slice(0, MOST_WAIVERS) });
}

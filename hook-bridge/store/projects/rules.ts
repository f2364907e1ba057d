// A project's rules as they hold: spec.md's, unless a command of the agent's has loosened those.
import { join } from "node:path";
import * as z from "zod/mini";
import { readRules, sameRules } from "../../protocol/artifacts/rule-fences";
import { withEarlier } from "../../protocol/rules/never/loosening";
import { rulesSchema, type Rules, type Standing } from "../../protocol/schemas/rules";
import { ifWritable, readOrEmpty } from "../files/disk";
import { readDisposable, writeDisposable } from "../files/json-file";
import { loadBoard, readArtifact } from "./artifacts";
import type { Project } from "./project";

/** `kept` holds for as long as the fences say what the command `left`. */
const storedSchema = z.object({
  revision: z.number(),
  loosened: z.optional(z.object({ kept: rulesSchema, left: rulesSchema })),
});

function storedPath({ store }: Project): string {
  return join(store, "rules.json");
}

function readStored(project: Project): z.infer<typeof storedSchema> {
  return readDisposable(readOrEmpty(storedPath(project)), storedSchema) ?? { revision: 0 };
}

export function loadRules(project: Project): Rules & { isKept: boolean } {
  const typed = readRules(readArtifact(project, "spec.md"));
  const { loosened } = readStored(project);
  return loosened && sameRules(loosened.left, typed) ? { ...loosened.kept, isKept: true } : { ...typed, isKept: false };
}

/** Before a command that may write unseen. */
export function standingOf(project: Project): Standing {
  const { isKept, ...rules } = loadRules(project);
  const { revision, loosened } = readStored(project);
  if (loosened && !isKept) ifWritable(() => writeDisposable(storedPath(project), { revision }));
  const waiting = loadBoard(project).changes.flatMap(({ id, after }) => (after ? [[id, after.id] as const] : []));
  return { project: project.name, revision, rules, isKept, order: Object.fromEntries(waiting) };
}

/** False once a person has set the rules or the order through us: what differs is then theirs. */
export function isStillStanding(project: Project, { revision }: Standing): boolean {
  return readStored(project).revision === revision;
}

/** While or after that command runs. True if it has loosened the rules, which then hold as they were. */
export function holdRules(project: Project, standing: Standing): boolean {
  const { revision } = standing;
  const left = readRules(readArtifact(project, "spec.md"));
  const kept = isStillStanding(project, standing) ? withEarlier(standing.rules, left) : undefined;
  if (kept) writeDisposable(storedPath(project), { revision, loosened: { kept, left } });
  return kept !== undefined;
}

export function notePersonsWord(project: Project, about: "rules" | "order"): void {
  const { revision, loosened } = readStored(project);
  writeDisposable(storedPath(project), { revision: revision + 1, loosened: about === "order" ? loosened : undefined });
}

// Release 0.1.0 kept a submitted plan only as text, and did not record who set a box.
import { join } from "node:path";
import * as z from "zod/mini";
import { isBlockedOrSkipped, type Plan } from "../../../protocol/plan/change";
import type { Places } from "../../projects/places";
import { convertJson, filesIn, liveChanges, projectsIn } from "../convert";

const submissionSchema = z.looseObject({
  text: z.string(),
  plan: z.optional(z.unknown()),
  halts: z.optional(z.unknown()),
});

const FENCES = /\n\n(`{3,})pace-(files|verify)\n([^]*?)\n\1(?=\n)/g;
const TASK_LIST = /\n\n(?:- T-\d+ .*\n(?:(?: {2}.*)?\n)*)+$/;
const TASK = /^- (T-\d+) (.*)\n((?:(?: {2}.*)?\n)*)/gm;

/** The agent may change a box that nobody is known to have set, and its reason stays. */
export function convertSubmissions(copy: Places): void {
  for (const project of projectsIn(copy)) {
    const changes = liveChanges(project);
    for (const { id, path } of filesIn(join(project.store, "submitted"), ".json")) {
      const stopped = changes.find((live) => live.id === id)?.tasks.filter(isBlockedOrSkipped) ?? [];
      convertJson(path, submissionSchema, ({ text, plan, halts, ...rest }) => ({
        ...rest,
        plan: plan ?? (text === "" ? undefined : planIn(text)),
        agentReasons: halts ?? Object.fromEntries(stopped.map(({ id, status }) => [id, { status, reason: "" }])),
      }));
    }
  }
}

/** The text is the title, the detail, the list of tasks and the two fences. */
function planIn(text: string): Plan {
  const fences = [...text.matchAll(FENCES)];
  const fence = (name: string): string[] => fences.findLast((match) => match[2] === name)?.[3]?.split("\n") ?? [];
  const body = text.replace(FENCES, "");
  const list = TASK_LIST.exec(body)?.[0] ?? "";
  const [heading = "", ...detail] = body.slice(0, body.length - list.length).split("\n");
  const tasks = [...list.matchAll(TASK)].map(([, id = "", title = "", details = ""]) => ({
    id,
    title,
    details: details.replace(/^ {2}/gm, "").trimEnd(),
    status: " " as const,
  }));
  const [scope, checks] = [fence("files"), fence("verify")];
  return { title: heading.slice(2), detail: detail.join("\n").trim(), tasks, scope, checks };
}

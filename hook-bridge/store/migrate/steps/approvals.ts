// Release 0.1.0 read less of the files into a plan, and took each line of a command for a check of its own.
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { scanFences } from "../../../protocol/markdown/lines";
import { commandOn } from "../../../protocol/markdown/script-lines";
import { ownDetail, planOf, type Change, type Plan, type Task } from "../../../protocol/plan/change";
import { sameList, samePlan } from "../../../protocol/plan/meaning";
import { splitBlockId } from "../../../protocol/plan/task-fields";
import { planSchema } from "../../../protocol/schemas/change-record";
import { readOrEmpty } from "../../files/disk";
import type { Places } from "../../projects/places";
import { convertRecords, liveChanges, projectsIn, readFormat1 } from "../convert";

const APPENDED =
  /[✅❌]\uFE0F? ?\d{4}-\d\d-\d\d|[[(](?:completion|cancelled):: ?[^[\]()]{0,40}[\])]| \^[a-z0-9-]{1,40}$/giu;
const REASON = / ?\[reason:: ?[^[\]]*\]/gi;
const ID_AFTER_TAG = /^(#\S+) T-\d+\b:?/;

/** Release 0.2.0 set `complete`. */
const storedPlan = z.looseObject({ ...planSchema.shape, complete: z.optional(z.boolean()) });
const result = z.looseObject({ command: z.string(), outcome: z.string(), durationMs: z.number(), tail: z.string() });
type Result = z.infer<typeof result>;

const recordSchema = z.looseObject({
  receipt: z.optional(z.looseObject({ at: z.number(), plan: storedPlan })),
  seen: z.optional(storedPlan),
  verification: z.optional(z.looseObject({ results: z.array(result) })),
});

/** Release 0.2.0 kept a receipt of 0.1.0 as it was, and beside it the whole plan as it first found it. */
const completedSchema = z.object({ at: z.number(), plan: storedPlan });

/** What a receipt lacks counts as approved as it stands now, so that a later edit of it ends the approval. */
export function convertApprovals(copy: Places): void {
  for (const project of projectsIn(copy)) {
    const [changes, completed] = [liveChanges(project), join(project.store, "completed")];
    convertRecords(project, recordSchema, ({ receipt, seen, verification, ...rest }, id) => {
      const change = changes.find((live) => live.id === id);
      const found = readFormat1(readOrEmpty(join(completed, `${id}.json`)), completedSchema);
      return {
        ...rest,
        receipt: receipt && {
          ...receipt,
          plan: wholePlan(found?.at === receipt.at ? found.plan : receipt.plan, change),
        },
        seen: seen && wholePlan(seen, change),
        verification: verification && { ...verification, results: byCommand(verification.results, change) },
      };
    });
    rmSync(completed, { recursive: true, force: true });
  }
}

function wholePlan({ complete, ...stored }: z.infer<typeof storedPlan>, change: Change | undefined): Plan {
  if (!change) return stored;
  const checks = isByLine(stored.checks, change) ? change.checks : stored.checks;
  const plan = { ...stored, checks, tasks: stored.tasks.map((task) => withoutBlockId(task, change)) };
  const isSame = !complete && samePlan(narrowed(plan), narrowed({ ...change, detail: ownDetail(change) }));
  return isSame ? planOf(change) : plan;
}

/** Both releases read a block ID as part of the title while Dataview's day of completion stood behind it. */
function withoutBlockId(task: Task, { tasks }: Change): Task {
  const { blockId, rest } = splitBlockId(task.title);
  const isLinked = blockId !== "" && tasks.some(({ id, appended }) => id === task.id && appended?.endsWith(blockId));
  return isLinked ? { ...task, title: rest } : task;
}

/** Without all that 0.1.0 did not read. */
function narrowed(plan: Plan): Plan {
  const line = (text: string): string => text.trim().replace(/\s+/g, " ").replace(APPENDED, "").trim();
  const text = (markdown: string): string =>
    scanFences(markdown)
      .lines.map(({ raw, fence }) => (fence ? raw : /^\s*/.exec(raw)?.[0] + line(raw)))
      .join("\n");
  return {
    ...plan,
    title: plan.title.replace(/\s+/g, " "),
    detail: text(plan.detail),
    tasks: plan.tasks.map((task) => ({
      ...task,
      title: line(task.title.replace(REASON, "").replace(ID_AFTER_TAG, "$1")),
      details: text(task.details),
    })),
  };
}

/** A command of several lines has the result of the first of them that did not pass. */
function byCommand(results: Result[], change: Change | undefined): Result[] {
  const commands = results.map(({ command }) => command);
  if (!change || !isByLine(commands, change)) return results;
  const left = [...results];
  return change.checks.flatMap((command) => {
    const own = left.splice(0, linesOf(command).length);
    const telling = own.find(({ outcome }) => outcome !== "passed") ?? own[0];
    const durationMs = own.reduce((sum, each) => sum + each.durationMs, 0);
    return telling ? [{ ...telling, command, durationMs, tail: own.map(({ tail }) => tail).join("") }] : [];
  });
}

function isByLine(stored: string[], { checks }: Plan): boolean {
  return sameList(stored, checks.flatMap(linesOf));
}

function linesOf(command: string): string[] {
  return command.split("\n").flatMap((line, index) => (index === 0 ? line : commandOn(line)) || []);
}

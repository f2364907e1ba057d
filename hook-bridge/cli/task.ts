// The command that sets the boxes of tasks.
import { updateTasks } from "../actions/tasks";
import type { TaskStatus } from "../protocol/markdown/box-status";
import { heldText } from "../protocol/messages/hand-edits";
import { planKey, planReminder } from "../protocol/messages/whole-plan";
import { progressOf, taskId, taskRange } from "../protocol/plan/change";
import { sessionOf } from "../store/sessions/transitions";
import { UsageError, workingSite, type Command } from "./command";
import { standingOf } from "./standing";

const VERBS = new Map<string, TaskStatus>([
  ["start", "/"],
  ["done", "x"],
  ["block", "!"],
  ["skip", "-"],
]);
const LONGEST_RANGE = 1000;

export const taskCommand: Command = {
  operands: "start|done|block|skip T-NNN…",
  mostOperands: Infinity,
  summary: "Set the boxes of tasks, and work on their change",
  more: "A range such as T-001~T-008 works too.",
  flags: {
    reason: { value: "TEXT", help: "Why it is blocked or skipped; those two need it" },
    change: { value: "ID", help: "The tasks' change, where that belongs to another checkout" },
    lift: { help: "Also change a box that the person set to blocked or skipped, once they have said so" },
  },
  async run(run) {
    const [verb = "", ...named] = run.operands;
    const status = VERBS.get(verb);
    if (!status || named.length === 0) throw new UsageError("Say start, done, block or skip, and name the tasks.");
    const needsReason = status === "!" || status === "-";
    const reason = needsReason ? run.value("reason")?.trim() : undefined;
    if (needsReason && !reason) throw new UsageError(`${verb} needs --reason.`);

    const ids = named.flatMap((word) => word.split(",").filter(Boolean)).flatMap(taskIdsOf);
    const site = workingSite(run);
    const { id, held, joinedOnly } = await updateTasks(site.project, {
      ids,
      status,
      reason,
      session: run.session,
      named: run.value("change"),
      lift: run.has("lift"),
    });
    const changed = ids.filter((each) => !held.some((task) => task.id === each));
    const { state, step } = standingOf(run, site, id);
    const { done, total } = progressOf(state?.change ?? { tasks: [] });
    if (joinedOnly) run.print(`${taskRange(changed)} stays done (${done}/${total}). ${step}`);
    else
      run.print(
        `[${status}] ${taskRange(changed)} (${done}/${total}).${state?.phase === "executing" ? "" : ` ${step}`}`,
      );
    const starts = status === "/" && run.session !== undefined && state?.phase === "executing";
    if (starts && sessionOf(site.project.places, run.session).learnPlan(planKey(id, state.change))) {
      run.print(planReminder(state));
    }
    if (held.length > 0) run.print(heldText(held));
  },
};

function taskIdsOf(word: string): string[] {
  const [, from, to = from] = /^T-?(\d{1,9})(?:(?:~|\.\.)T?-?(\d{1,9}))?$/i.exec(word) ?? [];
  const length = Number(to) - Number(from) + 1;
  if (!(length > 0 && length <= LONGEST_RANGE)) throw new UsageError(`${word} is not a task's ID, such as T-001.`);
  return Array.from({ length }, (_, index) => taskId(Number(from) + index));
}

import { currentTask } from "../../protocol/plan/change";
import { isWrite } from "../../protocol/schemas/work";
import { clip, listOf } from "../../protocol/words";
import { unbridgedPlans } from "../../store/projects/plan-files";
import { logPath, readWorkLog } from "../../store/work/work-log";
import type { Call } from "../call";

/** Keeps what the summary may lose and the artifacts cannot tell. The next brief gives it back. */
export function beforeCompaction(call: Call): void {
  const site = call.active();
  if (!site) return;
  const { bound } = call.gateState(site.project);
  const task = bound && currentTask(bound.change);
  const log = bound ? readWorkLog(logPath(site.project, "changes", bound.change.id)) : [];
  const files = [
    ...new Set(
      log
        .filter(isWrite)
        .map(({ file }) => file)
        .reverse(),
    ),
  ];
  const plans = [call.session.planFile ?? "", ...unbridgedPlans(site)].filter(Boolean);
  const facts = [
    bound && `this session was working on ${bound.change.id}`,
    task && `the task ${task.status === "/" ? "under way" : "up next"} was ${task.id} ${clip(task.title, 80)}`,
    files.length > 0 && `it had touched ${listOf(files, 12)}`,
    plans.length > 0 && `not yet a change: ${listOf(plans)}`,
  ].filter(Boolean);
  call.transitions.keepThroughCompaction(facts.length > 0 ? clip(`Before compaction: ${facts.join("; ")}.`, 900) : "");
}

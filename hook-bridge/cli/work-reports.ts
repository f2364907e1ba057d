// The commands that show what a change wrote.
import { reportOn } from "../actions/reading/report";
import { filesOf, findFor } from "../actions/work/history";
import { readTaskId } from "../protocol/plan/change";
import type { ChangedFile } from "../protocol/work/changed-file";
import { patchOf } from "../protocol/work/patch";
import { siteOf, UsageError, type Command } from "./command";

export const diffCommand: Command = {
  operands: "[ID]",
  mostOperands: 1,
  summary: "Print what a live or closed change wrote, as a unified diff",
  more: "`git apply` takes it. A binary or oversized file is named on a line that starts with #.",
  flags: { task: { value: "T-NNN", help: "Only what was written for this task" }, json: { help: "Print JSON" } },
  run(run) {
    const typed = run.value("task");
    const task = typed === undefined ? undefined : readTaskId(typed);
    if (typed !== undefined && task === undefined) throw new UsageError(`${typed} is not a task's ID, such as T-001.`);
    const { project } = siteOf(run);
    const found = findFor(project, run.session, { id: run.operands[0], task });
    const files = filesOf(project, found, { task });
    if (run.has("json")) {
      const others = filesOf(project, found, { others: true }).map(({ path }) => ({ path }));
      return run.print(JSON.stringify({ files: files.map(fileJson), others }));
    }
    if (files.length > 0) run.print(patchOf(files).slice(0, -1));
  },
};

export const reportCommand: Command = {
  operands: "[ID]",
  mostOperands: 1,
  summary: "Print this branch's changes, or the one named, as Markdown for a pull request",
  run: (run) => run.print(reportOn(siteOf(run), run.operands[0], run.session)),
};

/** Lines that cannot be counted are not none. */
function fileJson({ path, status, added, removed, tasks, found, kept, omitted }: ChangedFile): object {
  const counts = omitted && !kept ? { added: null, removed: null } : { added, removed };
  return { path, status, ...counts, tasks, found: found.length > 0, kept };
}

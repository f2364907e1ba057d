// At a turn's end, small work is filed with no `pace` command.
import { fileHotfix, fileUnplanned } from "../../actions/work/small-work";
import type { Abilities } from "../../protocol/agents";
import { namedFlags } from "../../protocol/messages/shown-change";
import { isRefusal, messageOf } from "../../protocol/refusal";
import { LONGEST_LEAVE_MS } from "../../protocol/rules/leave";
import type { ClosedChange } from "../../protocol/schemas/closed-change";
import { visibleText } from "../../protocol/visible-text";
import { listOf } from "../../protocol/words";
import { withoutOldNames } from "../../protocol/work/renames";
import { pruneWork } from "../../store/changes/prune-work";
import { changedSince, isUnwritable } from "../../store/files/disk";
import { log } from "../../store/projects/log";
import type { Project } from "../../store/projects/project";
import { logsIn } from "../../store/work/work-log";

/** `hotfix` is set where the session's own change is to be filed too. Gives what the person is told. */
export async function fileSmallWork(
  project: Project,
  session: string,
  { hotfix, can }: { hotfix: boolean; can: Abilities },
): Promise<string | undefined> {
  const filed = [await fileUnplanned(project, session), hotfix ? await fileHotfix(project, session) : undefined];
  return filed.flatMap((closed) => (closed ? filedText(closed, can) : [])).join("\n") || undefined;
}

/** What sessions wrote that ended with no word, and the daily clean-up of the record of work. */
export async function tidyWork(project: Project): Promise<void> {
  const forgotten = logsIn(project, "unplanned").filter(
    ({ path }) => !changedSince(path, Date.now() - LONGEST_LEAVE_MS),
  );
  try {
    for (const { name } of forgotten) await fileUnplanned(project, name);
    pruneWork(project.places);
  } catch (error) {
    // The session is to get its brief all the same.
    if (!isRefusal(error) && !isUnwritable(error)) throw error;
    log(project.places, project, { kind: "error", message: `The record of work was not tidied: ${messageOf(error)}` });
  }
}

function filedText({ id, work }: ClosedChange, can: Abilities): string {
  const files = listOf(
    withoutOldNames(work.files).map(({ path, added, removed }) => `${path} +${added} −${removed}`),
    5,
  );
  const review = can.type
    ? "/pace diff shows it, and /pace undo takes it back."
    : "Obsidian shows it, and can undo it.";
  const lines = [`PACE: Filed ${id}: ${files}. ${review}`, ...namedFlags(work.flags)];
  return visibleText(lines.join("\n"));
}

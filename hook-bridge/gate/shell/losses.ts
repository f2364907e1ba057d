// Before a git command that destroys uncommitted work, or writes code with no plan: what the person is asked.
import { join, resolve } from "node:path";
import { allowsCode, isLifted, type GateState } from "../../protocol/rules/gate";
import type { LogEntry } from "../../protocol/schemas/work";
import { picksOf } from "../../protocol/shell/discards";
import type { SimpleCommand } from "../../protocol/shell/effects";
import { listOf } from "../../protocol/words";
import { entriesOf } from "../../protocol/work/entries";
import { realPath } from "../../store/files/disk";
import { isLinked } from "../../store/projects/project";
import { git } from "../../store/repository/git";
import type { Loss } from "../../store/repository/losses";
import { hasVersion, readContent } from "../../store/work/contents";
import { logPath, readWorkLog } from "../../store/work/work-log";
import type { Call } from "../call";

export function questionAboutLosses(call: Call, losses: Loss[]): string | undefined {
  const sentences = losses
    .filter((loss) => concernsPerson(call, loss))
    .map(({ command, files, stashes }) =>
      stashes
        ? `\`${command}\` would delete stashed work.`
        : `\`${command}\` would destroy what is not committed in ${listOf(files, 5)}.`,
    );
  return sentences.length > 0 ? [...new Set(sentences)].join(" ") : undefined;
}

/** Under an approved change, the agent may take back its own edits of a file that it names. */
function concernsPerson(call: Call, { checkout, files, stashes, named }: Loss): boolean {
  const found = call.find(checkout);
  if (found?.activation !== "on") return false;
  if (stashes || !named) return true;
  const { project } = found.site;
  const { bound } = call.gateState(project);
  const log = bound && allowsCode(bound) ? readWorkLog(logPath(project, "changes", bound.change.id)) : [];
  return !files.every((file) => hasOnlyNamedEdits(call, log, checkout, file));
}

/** Named edits and undos lead without a gap from the commit to the disk. A line that was only found may be the person's. */
function hasOnlyNamedEdits({ places }: Call, log: LogEntry[], checkout: string, file: string): boolean {
  const writes = entriesOf(log, []).filter(
    (entry) =>
      entry.checkout === checkout && entry.file === file && (entry.origin === "named" || entry.origin === "undo"),
  );
  const [start, end] = [writes[0]?.before, writes.at(-1)?.after];
  if (!start || !end || !hasVersion(join(checkout, file), end)) return false;
  const unbroken = writes.slice(1).every(({ before }, index) => before?.hash === writes[index]?.after?.hash);
  const committed = git(checkout, ["cat-file", "--filters", `HEAD:${file}`]);
  return (
    unbroken &&
    committed !== undefined &&
    readContent(places, start)?.bytes === Buffer.from(committed).toString("latin1")
  );
}

/** A revert and a cherry-pick write code that no command names. Where the gate is closed, the person decides. */
export function questionAboutPicks(call: Call, commands: SimpleCommand[]): string | undefined {
  const pick = picksOf(commands).find(({ folders }) => {
    const found = call.find(realPath(resolve(...folders)));
    return (
      found?.activation === "on" && isLinked(found.site.project) && !mayWriteCode(call.gateState(found.site.project))
    );
  });
  return pick && `\`${pick.command}\` changes code, and no approved plan covers that.`;
}

function mayWriteCode(gateState: GateState): boolean {
  return isLifted(gateState) || (gateState.bound !== undefined && allowsCode(gateState.bound));
}

// The steps of an undo or a redo as the log has them, with both sides kept.
import { join } from "node:path";
import type { LogEntry, Version } from "../../../protocol/schemas/work";
import type { Project } from "../../projects/project";
import { keep, readContent, readFileNow } from "../contents";
import { folderOf, type FileState, type Step } from "./rehearsal";

/** A move is an arrival and then a departure. What an edit replaces is about to have no other copy. */
export function entriesFor(project: Project, step: Step): LogEntry[] {
  const { checkout, file } = step;
  const kept = (state: FileState, flush: boolean): Version =>
    state && keep(project.places, { ...state, bytes: Buffer.from(state.bytes, "latin1") }, flush);
  if (step.kind === "edit")
    return [{ checkout, file, before: kept(step.present, true), after: kept(step.result, false) }];
  if (step.ignored) return [{ checkout, ignoredMove: { from: file, to: step.to } }];
  const unread = (): Version => keep(project.places, readFileNow(join(folderOf(project, checkout), file)));
  const version = step.present === undefined ? unread() : kept(step.present, false);
  return [
    { checkout, file: step.to, before: null, after: version, movedFrom: file },
    { checkout, file, before: version, after: null },
  ];
}

/** The steps that one reversal's entries stand for. An edit has none once one of its sides is no longer kept. */
export function stepsIn(project: Project, entries: LogEntry[]): { entry: LogEntry; step: Step | undefined }[] {
  return entries
    .filter((_, index) => entries[index - 1]?.movedFrom === undefined)
    .map((entry) => ({ entry, step: stepOf(project, entry) }));
}

function stepOf({ places }: Project, entry: LogEntry): Step | undefined {
  const { checkout = "", file = "", ignoredMove, movedFrom, before = null, after = null } = entry;
  const stateOf = (version: Version): FileState | undefined => {
    const content = readContent(places, version);
    return content && { ...content, permissions: version?.permissions };
  };
  if (ignoredMove) return { kind: "move", checkout, file: ignoredMove.from, to: ignoredMove.to, ignored: true };
  const [present, result] = [before, after].map(stateOf);
  if (movedFrom !== undefined) return { kind: "move", checkout, file: movedFrom, to: file, present: result };
  return present === undefined || result === undefined ? undefined : { kind: "edit", checkout, file, present, result };
}

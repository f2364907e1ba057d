// Before a write: decides where it will be recorded.
import { isDrift, isListed, isLitter, isProse } from "../../protocol/plan/scope";
import { allowsCode, type GateState } from "../../protocol/rules/gate";
import { wasVerified } from "../../protocol/rules/phase";
import { destinationOf, type WrittenFile } from "../../protocol/rules/recording";
import type { Settings } from "../../protocol/schemas/settings";
import { PLATFORM } from "../../store/files/disk";
import { appendJournal } from "../../store/files/journal";
import type { Site } from "../../store/projects/project";
import { isBookkeeping } from "../../store/work/bookkeeping";
import type { IntendedWrite } from "../../store/work/calls";
import { logPath } from "../../store/work/work-log";

export interface Writer {
  site: Site;
  gateState: GateState;
  settings: Settings;
  session: string;
  teammate: boolean;
}

/** `file` is from the site's checkout, and git does not ignore it. Undefined if the write is nobody's work. */
export function intendWrite(writer: Writer, file: string, origin: WrittenFile["origin"]): IntendedWrite | undefined {
  const {
    site: { project, checkout },
    gateState,
    settings,
    session,
    teammate,
  } = writer;
  if (isLitter(file) || isBookkeeping(project, checkout, file)) return undefined;
  const code = isCode(settings, file);
  const destination = destinationOf(gateState, { file, isCode: code, origin, teammate });
  const place = { project: project.name, checkout, file };
  switch (destination.to) {
    case "nowhere":
      return undefined;
    case "unplanned":
    case "stray": {
      const [log, counts] = [logPath(project, destination.to, session), code && destination.to === "unplanned"];
      return { ...place, log, underWay: [], unplanned: true, counts, drift: false, unsettles: false };
    }
    case "change": {
      const { state, unplanned } = destination;
      const { id, scope, tasks } = state.change;
      return {
        ...place,
        log: logPath(project, "changes", id),
        change: id,
        underWay: tasks.flatMap((task) => (task.status === "/" ? [task.id] : [])),
        unplanned,
        counts: allowsCode(state) && (gateState.bound ?? state) === state && (code || isListed(scope, file, PLATFORM)),
        drift: code && isDrift(scope, file, PLATFORM),
        unsettles: gateState.changes.some(wasVerified),
      };
    }
  }
}

/** The gate covers it, unless git ignores it. */
export function isCode({ ungated }: Settings, file: string): boolean {
  return !isProse(file) && !isListed(ungated, file, PLATFORM);
}

/** Throws where a log could not take a line, so that no write goes ahead that would then be forgotten. */
export function requireRecordable(writes: IntendedWrite[]): void {
  for (const log of new Set(writes.map((write) => write.log))) appendJournal(log);
}

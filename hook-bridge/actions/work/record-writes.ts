// After a write: puts it in its log.
import { join } from "node:path";
import { sameVersion, type LogEntry, type Version } from "../../protocol/schemas/work";
import { textAfter, withLf, type EditMade } from "../../protocol/write";
import type { Places } from "../../store/projects/places";
import { sessionOf } from "../../store/sessions/transitions";
import { keep, readFileNow, type FileNow } from "../../store/work/contents";
import type { IntendedWrite } from "../../store/work/open-calls";
import { appendWorkLog, logHasFile } from "../../store/work/work-log";

export interface Written {
  intended: IntendedWrite;
  /** Undefined if it is not known. */
  before: Version | undefined;
  after: Version | undefined;
  unseen?: boolean;
}

/** Returns the files that are outside their change's scope, and were not in its log before. */
export function recordWrites(places: Places, session: string, writes: Written[]): string[] {
  const changed = writes.filter(
    ({ before, after }) => before === undefined || after === undefined || !sameVersion(before, after),
  );
  const drift = changed.filter(({ intended }) => intended.drift && !logHasFile(intended.log, intended.file));
  for (const log of new Set(changed.map(({ intended }) => intended.log))) {
    const entries = changed
      .filter(({ intended }) => intended.log === log)
      .map(({ intended: { checkout, file, underWay, unplanned }, before, after, unseen }): LogEntry => {
        return { checkout, file, session, before, after, underWay, unseen, unplanned: unplanned || undefined };
      });
    appendWorkLog(log, ...entries);
  }
  const { project, change } = writes.find(({ intended }) => intended.counts && intended.change)?.intended ?? {};
  const unplanned = writes.find(({ intended }) => intended.change === undefined)?.intended.project;
  if (project && change) sessionOf(places, session).writeCode(project, change);
  else if (unplanned) sessionOf(places, session).writeUnplanned(unplanned);
  return drift.map(({ intended }) => intended.file);
}

/** Keeps both sides of a write that the gate saw coming. `noted` is the file as the gate saw it. */
export function writtenFrom(
  places: Places,
  intended: IntendedWrite,
  noted: FileNow | undefined,
  edit?: EditMade,
): Written {
  const now = readFileNow(join(intended.checkout, intended.file));
  const earlier = (edit && asFound(edit, noted, now)) ?? noted;
  return { intended, before: earlier && keep(places, earlier), after: keep(places, now) };
}

/**
 * The person may have saved the file while the edit waited at a permission prompt. The tool's word for that is taken
 * only if the edit leads from it to the file as it is now.
 */
function asFound({ write, found }: EditMade, noted: FileNow | undefined, now: FileNow): FileNow | undefined {
  if (!now.bytes || withLf(noted?.bytes?.toString() ?? "") === withLf(found)) return undefined;
  const text = now.bytes.toString();
  if (!Buffer.from(text).equals(now.bytes) || textAfter(write, found) !== withLf(text)) return undefined;
  return { ...now, bytes: Buffer.from(withLf(found).replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n")) };
}

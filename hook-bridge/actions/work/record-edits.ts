// After a file tool's call: puts what it wrote in the log. It compares only the files that the call names.
import { join } from "node:path";
import { groupBy } from "../../protocol/group-by";
import type { LoggedWrite, Version } from "../../protocol/schemas/work";
import { sameSide } from "../../protocol/work/chain";
import { LOCK_FILE } from "../../protocol/work/flags/large-hotfix";
import { textAfter, withLf, type Write } from "../../protocol/write";
import type { Places } from "../../store/projects/places";
import { sessionOf } from "../../store/sessions/transitions";
import type { IntendedWrite, OpenCall } from "../../store/work/calls";
import { keep, readFileNow, type FileNow } from "../../store/work/contents";
import { noteEdits } from "../../store/work/known";
import { appendWorkLog, logHasFile, newEntryId } from "../../store/work/work-log";
import { callFields, planFields } from "./log-steps";

export interface MadeEdit {
  intended: IntendedWrite;
  /** The file as the gate saw it. Undefined if the gate left no word. */
  noted: FileNow | undefined;
  write: Write | undefined;
  /** The file's text as the tool says that it found it. */
  found: string | undefined;
}

/** Returns the files that are outside their change's scope, and were not in its log before. */
export function recordEdits(
  places: Places,
  call: Pick<OpenCall, "id" | "session" | "subagent">,
  edits: MadeEdit[],
): string[] {
  const steps = edits.flatMap((edit) => {
    const { intended } = edit;
    const { checkout, file } = intended;
    const [before, meant, after] = statesOf(edit).map((state) => state && keep(places, state));
    const step = (origin: "named" | "found", from: Version | undefined, to: Version | undefined): LoggedWrite[] =>
      sameSide(from, to) ? [] : [{ checkout, file, origin, id: newEntryId(), before: from, after: to }];
    return [...step("named", before, meant), ...step("found", meant, after)].map((entry) => ({ intended, entry }));
  });
  const drift = newDrift(steps.map(({ intended }) => intended));
  for (const [log, own] of groupBy(steps, ({ intended }) => intended.log)) {
    appendWorkLog(
      log,
      ...own.map(({ intended, entry }) => ({ ...entry, ...callFields(call), ...planFields(intended) })),
    );
  }
  noteEdits(
    places,
    steps.map(({ intended: { log, change, unplanned }, entry }) => ({
      ...entry,
      log,
      by: unplanned ? undefined : change,
    })),
  );
  noteWork(
    places,
    call.session,
    edits.map(({ intended }) => intended),
  );
  return drift;
}

/** Ask it before the writes are logged. A lock file is drift only if no manifest changes, which is not yet known. */
export function newDrift(writes: IntendedWrite[]): string[] {
  const drifting = writes.filter(({ drift, log, file }) => drift && !LOCK_FILE.test(file) && !logHasFile(log, file));
  return [...new Set(drifting.map(({ file }) => file))];
}

/** The session's turn now has work to finish, or to file. */
export function noteWork(places: Places, session: string, writes: IntendedWrite[]): void {
  const { project, change } = writes.find((write) => write.counts && write.change) ?? {};
  const unplanned = writes.find((write) => write.change === undefined)?.project;
  if (project && change) sessionOf(places, session).writeCode(project, change);
  else if (unplanned) sessionOf(places, session).writeUnplanned(unplanned);
}

/**
 * The file before the call, as the call meant it to be, and as it is. The last two differ where somebody saved it while
 * the call was open, and that is no part of what the call named.
 */
function statesOf({ intended, noted, write, found }: MadeEdit): [FileNow | undefined, FileNow, FileNow] {
  const now = readFileNow(join(intended.checkout, intended.file));
  const like = noted?.bytes ? noted : now;
  const asFile = (text: string): FileNow => {
    const end = like.bytes?.includes("\r\n") ? "\r\n" : "\n";
    return { mode: "100644", ...like, bytes: Buffer.from(withLf(text).replaceAll("\n", end)) };
  };
  const isText = (file: FileNow | undefined): boolean =>
    !file?.bytes || Buffer.from(file.bytes.toString()).equals(file.bytes);
  const plain = (text = ""): string => withLf(text).replace(/^\uFEFF/, "");
  const isKept = (file: FileNow | undefined): boolean => !file || file.bytes !== undefined || file.version === null;
  if (!write || ![noted, now].every((file) => isText(file) && isKept(file))) return [noted, now, now];

  const before = found && plain(found) !== plain(noted?.bytes?.toString()) ? asFile(found) : noted;
  if (write.how === "remove") return [before, { version: null }, now];
  const meant = before || write.how === "replace" ? textAfter(write, before?.bytes?.toString()) : undefined;
  const isAsMeant = meant === undefined || (now.bytes !== undefined && plain(meant) === plain(now.bytes.toString()));
  return [before, isAsMeant ? now : asFile(meant), now];
}

// Before a write that may go ahead: keeps the file as it is, for the record.
import { intendWrite, isCode, requireRecordable } from "../../actions/work/intend";
import { within } from "../../protocol/paths";
import { isSource } from "../../protocol/plan/scope";
import { isRefusal, messageOf } from "../../protocol/refusal";
import { ifWritable, isUnwritable, PLATFORM } from "../../store/files/disk";
import { isLinked } from "../../store/projects/project";
import { isProsePath } from "../../store/projects/targets";
import { notedEdit, openCall, type IntendedWrite, type OpenCommand } from "../../store/work/calls";
import { appendWorkLog } from "../../store/work/work-log";
import { Call } from "../call";
import { deny, type Verdict } from "../verdict";

/** The paths are real ones. Those that are nobody's work, or that git ignores, are left out. */
export function intendedWrites(call: Call, paths: string[]): IntendedWrite[] {
  const { id: session, teammate } = call;
  if (session === undefined) return [];
  return [...new Set(paths)].flatMap((path) => {
    try {
      // Prose is work only in a session that has a project, which spares the others a search for one.
      const found = isProsePath(path) && call.session.project === undefined ? undefined : call.findFile(path);
      const site = found?.activation === "on" && isLinked(found.site.project) ? found.site : undefined;
      const file = site && within(site.checkout, path, PLATFORM);
      if (!site || !file || /^\.git\//i.test(file)) return [];
      const writer = { site, session, teammate, settings: call.settings, gateState: call.gateState(site.project) };
      const intended = intendWrite(writer, file, "named");
      if (intended && !call.ignores(path)) return [intended];
      if (intended?.change && !intended.drift && isSource(file)) {
        ifWritable(() => appendWorkLog(intended.log, { checkout: site.checkout, ignoredFile: file }));
      }
      return [];
    } catch (error) {
      // The gate has judged the same fault already, and let this write through: it may be the repair.
      if (!isRefusal(error)) throw error;
      return [];
    }
  });
}

/** A denial if code could not be recorded. Anything else goes ahead unrecorded, since it may be what frees the disk. */
export function noteCall(call: Call, id: string, writes: IntendedWrite[], command?: OpenCommand): Verdict | undefined {
  if (call.id === undefined || (writes.length === 0 && !command)) return undefined;
  try {
    requireRecordable(writes);
    const { id: session, teammate, caller } = call;
    const { subagent, pid } = caller;
    const edits = command ? [] : writes.map(notedEdit);
    openCall(call.places, { id, at: Date.now(), session, subagent, pid, teammate, edits, command });
  } catch (error) {
    if (!isUnwritable(error)) throw error;
    if (writes.some(({ file }) => isCode(call.settings, file))) {
      return deny(`PACE cannot record this write, so it is denied. ${messageOf(error)} Tell the person.`);
    }
  }
}

// After a file tool's call: records what it wrote.
import { join, resolve } from "node:path";
import { recordEdits } from "../../actions/work/record-edits";
import { messageOf } from "../../protocol/refusal";
import { listOf } from "../../protocol/words";
import type { Write } from "../../protocol/write";
import { isUnwritable, realPath } from "../../store/files/disk";
import { projectNamed } from "../../store/projects/project";
import { readRegistry } from "../../store/projects/registry";
import { isNamedLikeArtifact, isNote } from "../../store/projects/targets";
import { closeCall, earlierReading, readOpenCall, type IntendedWrite } from "../../store/work/calls";
import { Call } from "../call";
import { afterReopening } from "../reopening/prompt";
import { tell, type Verdict } from "../verdict";
import { intendedWrites } from "./note-writes";

/** `found` is the text of the one file, where the tool says how it found it. */
export function afterWrites(call: Call, id: string, given: Write[], found?: string): Promise<Verdict> {
  return afterReopening(call, id, (present) => recordWrites(present, id, given, found));
}

async function recordWrites(call: Call, id: string, given: Write[], found: string | undefined): Promise<Verdict> {
  const writes = given.map((write) => ({ ...write, path: realPath(resolve(call.cwd, write.path)) }));
  const paths = writes.map(({ path }) => path);
  const said: (string | undefined)[] = [];
  try {
    said.push(await record(call, id, writes, found));
  } catch (error) {
    if (!isUnwritable(error)) throw error;
    return notRecorded(error);
  }
  for (const path of paths.filter((each) => isNote(call.places, each) || isNamedLikeArtifact(each))) {
    said.push(await (await import("./artifact-edit")).afterRecordEdit(call, path));
  }
  return tell(said.filter(Boolean).join("\n"));
}

async function record(call: Call, id: string, writes: Write[], found: string | undefined): Promise<string | undefined> {
  const { places, id: session } = call;
  if (session === undefined) return undefined;
  const open = readOpenCall(places, session, id);
  const paths = writes.map(({ path }) => path);
  // With no word from before the call, as when the bridge was updated during it, the earlier content is not known.
  const noted = open?.edits.map((edit) => ({ intended: edit.intended, noted: earlierReading(edit) }));
  const edits = (noted ?? intendedWrites(call, paths).map((intended) => ({ intended, noted: undefined }))).map(
    (edit) => {
      const own = writes.filter(({ path }) => path === join(edit.intended.checkout, edit.intended.file));
      return { ...edit, write: own.length === 1 ? own[0] : undefined, found };
    },
  );
  const drift = recordEdits(places, { id, session, subagent: call.caller.subagent }, edits);
  closeCall(places, { session, id });
  const written = edits.map(({ intended }) => intended);
  return afterRecording(call, written, drift);
}

/** Brings the overview note up to date if a pass may have ended, and gives what the model is to hear. */
export async function afterRecording(
  { places }: Call,
  written: IntendedWrite[],
  drift: string[],
): Promise<string | undefined> {
  const name = written.find(({ unsettles }) => unsettles)?.project;
  if (name !== undefined) {
    (await import("../../actions/notes/overview")).keepOverview(projectNamed(places, readRegistry(places), name));
  }
  return drift.length > 0 ? `PACE: ${listOf(drift)}: outside the plan's scope, and recorded as drift.` : undefined;
}

export function notRecorded(error: unknown): Verdict {
  const text = `PACE: What this call wrote is not on record yet. ${messageOf(error)}`;
  return tell(`${text} Tell the person.`, text);
}

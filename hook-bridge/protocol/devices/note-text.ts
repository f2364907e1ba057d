// A note between a computer and a device, as Markdown: the one thing that every kind of sync carries.
import * as z from "zod/mini";
import { parseJson } from "../json";
import { deviceNoteSchema, type DeviceNote } from "./notes";

/** Obsidian Sync carries no larger file. */
export const MOST_NOTE_BYTES = 5_000_000;

const PREAMBLE =
  "PACE Control writes this note, and clears it away. Do not edit it.\n此笔记由 PACE Control 写入并清理，请勿编辑。";

/** What could end the fence or start a template, and all that an editor or a sync tool might normalise. */
const ESCAPED = /[`<%$]|[^ -~]/g;

const fromComputerSchema = z.object({ kind: z.enum(["request", "computer"]) });

export function deviceNoteText(note: DeviceNote): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${PREAMBLE}\n\n\`\`\`json\n${JSON.stringify(note).replace(ESCAPED, escape)}\n\`\`\`\n`;
}

/** Each whole note in a file, once: none while it is still arriving, and one if sync has doubled it. */
export function readDeviceNotes(text: string): DeviceNote[] {
  return wholeValues(text).flatMap((value) => deviceNoteSchema.safeParse(value).data ?? []);
}

/** True for a computer's note from another release. A request must be read to its last field, or no answer to it counts. */
export function isOfAnotherRelease(text: string): boolean {
  return wholeValues(text).some((value) => {
    const kind = fromComputerSchema.safeParse(value).data?.kind;
    const note = deviceNoteSchema.safeParse(value).data;
    return kind === "request" ? JSON.stringify(note) !== JSON.stringify(value) : kind !== undefined && !note;
  });
}

function wholeValues(text: string): unknown[] {
  return [...new Set(text.split(/[`\r\n]/).map((piece) => piece.trim()))].map((piece) => parseJson(piece));
}

/** Each file has one writer, so sync has nothing to merge. */
export function deviceNoteName({ kind, id }: Pick<DeviceNote, "kind" | "id">): string {
  return `${kind} ${id}.md`;
}

export function ofKind<Kind extends DeviceNote["kind"]>(
  notes: DeviceNote[],
  kind: Kind,
): Extract<DeviceNote, { kind: Kind }>[] {
  return notes.filter((note): note is Extract<DeviceNote, { kind: Kind }> => note.kind === kind);
}

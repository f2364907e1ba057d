// Files of JSON lines. An append needs no lock, so hooks that run at once lose nothing.
import { appendFileSync, existsSync, mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import type * as z from "zod/mini";
import { parseJson } from "../../protocol/json";
import { hasCode, readOrEmpty, unwritable } from "./disk";
import { jsonText, readDisposable } from "./json-file";
import { movePath } from "./move-path";

/** A line that a crash cut short is passed over. */
export function readJournal<Entry>(path: string, schema: z.ZodMiniType<Entry>): Entry[] {
  return readOrEmpty(path)
    .split("\n")
    .flatMap((line) => readDisposable(line, schema) ?? []);
}

/** Each entry starts a line of its own, even after one that was cut short. */
export function appendJournal(path: string, ...entries: object[]): void {
  try {
    if (!existsSync(path)) mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, entries.map((entry) => `\n${jsonText(entry)}`).join(""));
  } catch (cause) {
    throw unwritable(path, cause);
  }
}

/** Whether the last line is whole, and starts with these fields. No other line is parsed. */
export function lastEntryHas(path: string, fields: object): boolean {
  const line = readOrEmpty(path).split("\n").at(-1) ?? "";
  return line.startsWith(`${jsonText(fields).slice(0, -1)},`) && parseJson(line) !== undefined;
}

export function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

/** Keeps one older generation, as `<path>.1`. */
export function appendRotating(path: string, entry: object, mostBytes: number): void {
  if (sizeOf(path) + Buffer.byteLength(jsonText(entry)) >= mostBytes) {
    try {
      movePath(path, `${path}.1`);
    } catch (error) {
      if (!hasCode(error, "ENOENT")) throw error;
    }
  }
  appendJournal(path, entry);
}

export function readRotating<Entry>(path: string, schema: z.ZodMiniType<Entry>): Entry[] {
  return [...readJournal(`${path}.1`, schema), ...readJournal(path, schema)];
}

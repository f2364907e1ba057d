// What the checks printed. It may hold source code and secrets, so it stays in this computer's own folder.
import { mkdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { changedSince, namesIn, readText } from "../files/disk";
import { replaceFile } from "../files/replace-file";
import type { Places } from "../projects/places";

const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

function folderOf({ data }: Places): string {
  return join(data, "output");
}

export function outputPath(places: Places, name: string): string {
  return join(folderOf(places), `${basename(name)}.log`);
}

export function keepOutput(places: Places, name: string, text: string): void {
  mkdirSync(folderOf(places), { recursive: true, mode: 0o700 });
  replaceFile(outputPath(places, name), text, { mode: 0o600 });
}

/** Undefined once it is no longer kept. */
export function readOutput(places: Places, name: string): string | undefined {
  return readText(outputPath(places, name));
}

/** Removes the output of a run that a later one has replaced, and all that is older than 30 days. */
export function dropOutput(places: Places, replaced: string[]): void {
  const all = namesIn(folderOf(places)).map((name) => join(folderOf(places), name));
  const old = all.filter((path) => !changedSince(path, Date.now() - KEPT_MS));
  for (const path of [...replaced.map((name) => outputPath(places, name)), ...old]) rmSync(path, { force: true });
}

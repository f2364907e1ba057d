// What the steps edit the copy of a store with. A schema here names only what its step reads: make its objects loose.
import { join } from "node:path";
import * as z from "zod/mini";
import { parseJson } from "../../protocol/json";
import type { Change } from "../../protocol/plan/change";
import { unlessRefused } from "../../protocol/refusal";
import { namesIn, readOrEmpty } from "../files/disk";
import { replaceFile } from "../files/replace-file";
import { loadBoard } from "../projects/artifacts";
import type { Places } from "../projects/places";
import { projectNamed, type Project } from "../projects/project";
import { readRegistry } from "../projects/registry";
import { isFormat1 } from "./due";

/** Each project that has a folder in the store. */
export function projectsIn(copy: Places): Project[] {
  const registry = unlessRefused(() => readRegistry(copy)) ?? [];
  return namesIn(join(copy.store, "projects")).map((name) => ({
    ...projectNamed(copy, registry, name),
    store: join(copy.store, "projects", name),
  }));
}

/** As the artifacts state them now. None if those cannot be read. */
export function liveChanges(project: Project): Change[] {
  return unlessRefused(() => loadBoard({ ...project, entry: undefined }).changes) ?? [];
}

/** The files of a folder whose names are an ID and then `ending`. */
export function filesIn(folder: string, ending: string): { id: string; path: string }[] {
  return namesIn(folder)
    .filter((name) => name.slice(name.indexOf(".")) === ending)
    .map((name) => ({ id: name.slice(0, -ending.length), path: join(folder, name) }));
}

/** A file that is missing, is in format 2 or does not fit the schema stays as it is. */
export function convertJson<Old>(path: string, schema: z.ZodMiniType<Old>, convert: (old: Old) => object): void {
  const old = readFormat1(readOrEmpty(path), schema);
  if (old !== undefined) replaceFile(path, `${JSON.stringify({ version: 1, ...convert(old) }, undefined, 2)}\n`);
}

/** The same for all the lines of a journal at once. One that a crash cut short is dropped. */
export function convertLines<Old>(path: string, schema: z.ZodMiniType<Old>, convert: (old: Old[]) => object[]): void {
  const lines = readOrEmpty(path).split("\n");
  const old = lines.flatMap((line) => readFormat1(line, schema) ?? []);
  if (old.length === 0) return;
  const others = lines.filter((line) => parseJson(line) !== undefined && readFormat1(line, schema) === undefined);
  const converted = convert(old).map((entry) => JSON.stringify({ version: 1, ...entry }));
  replaceFile(path, ["", ...converted, ...others].join("\n"));
}

/** The record of each change: a live one's file, and the `record` in a closed one's. */
export function convertRecords<Old>(
  project: Project,
  schema: z.ZodMiniType<Old>,
  convert: (old: Old, id: string, folder: "changes" | "closed") => object,
): void {
  for (const { id, path } of filesIn(join(project.store, "changes"), ".json")) {
    convertJson(path, schema, (old) => convert(old, id, "changes"));
  }
  for (const { id, path } of filesIn(join(project.store, "closed"), ".json")) {
    convertJson(path, z.looseObject({ record: schema }), (old) => ({
      ...old,
      record: convert(old.record, id, "closed"),
    }));
  }
}

export function readFormat1<Old>(text: string, schema: z.ZodMiniType<Old>): Old | undefined {
  const value = parseJson(text);
  return isFormat1(value) ? schema.safeParse(value).data : undefined;
}

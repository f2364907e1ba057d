// `go get` marks a module as indirect until `go mod tidy` runs, so it is the imports that tell what is direct.
import { baseName, joinRelative } from "../../../paths";
import type { ChangedFile } from "../../changed-file";
import type { FlagFacts } from "../facts";

type Manifest = Pick<ChangedFile, "path" | "before" | "after" | "omitted">;

const INDIRECT = /^((?:require)?[ \t]+(\S+)[ \t]+v\S+)[ \t]*\/\/ indirect/gm;

/** The changed files and the go.mod of each, in which no module that those files import is marked as indirect. */
export function withGoImports({ files, read }: Pick<FlagFacts, "files" | "read">): Manifest[] {
  const sources = files.filter(({ path }) => path.endsWith(".go"));
  const before = sources.flatMap((file) => importsIn(file.before));
  const after = [...before, ...sources.flatMap((file) => importsIn(file.after))];
  const moduleOf = (path: string): string | undefined =>
    path
      .split("/")
      .map((_, depth, segments) => joinRelative(segments.slice(0, depth).join("/"), "go.mod"))
      .findLast((candidate) => read(candidate) !== undefined);
  const unchanged = [...new Set(sources.flatMap(({ path }) => moduleOf(path) ?? []))]
    .filter((path) => !files.some((file) => file.path === path))
    .map((path) => ({ path, before: read(path) ?? "", after: read(path) ?? "" }));
  return [...files, ...unchanged].map((file) =>
    baseName(file.path) === "go.mod"
      ? { ...file, before: unmarked(file.before, before), after: unmarked(file.after, after) }
      : file,
  );
}

function importsIn(code: string): string[] {
  const statements = code.match(/^import\s*(?:\([^)]*\)|.*)/gm) ?? [];
  return statements.flatMap((statement) => [...statement.matchAll(/"([^"]+)"/g)].map(([, path = ""]) => path));
}

/** A package belongs to the module with the longest name that it starts with. */
function unmarked(manifest: string, imports: string[]): string {
  const modules = (manifest.match(/[\w-]+\.[^\s"]+/g) ?? []).sort((one, other) => other.length - one.length);
  const used = imports.map((path) => modules.find((module) => `${path}/`.startsWith(`${module}/`)));
  return manifest.replace(INDIRECT, (line, requirement: string, module: string) =>
    used.includes(module) ? requirement : line,
  );
}

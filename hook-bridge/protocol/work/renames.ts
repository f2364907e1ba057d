import type { ChangedFile } from "./changed-file";
import { linesOf } from "./merge";
import { countLines } from "./patch";

export const LEAST_SHARED = 0.5;
const MOST_PAIRS = 10_000;

/** Sets `renamedFrom` on each added file that has at least half of its lines in common with a deleted one. */
export function withRenames(files: ChangedFile[]): ChangedFile[] {
  const having = (status: string): ChangedFile[] => files.filter((file) => file.status === status && !file.omitted);
  const [added, deleted] = [having("added"), having("deleted")];
  if (added.length * deleted.length > MOST_PAIRS) return files;

  const sources = deleted.map((file) => ({ file, lines: distinctLines(file.before) }));
  const pairs = added.flatMap((file) => {
    const lines = distinctLines(file.after);
    return sources
      .filter((source) => source.file.checkout === file.checkout)
      .map((source) => ({ file, from: source.file, share: sharedPart(lines, source.lines) }));
  });
  const origins = new Map<ChangedFile, ChangedFile>();
  for (const { file, from, share } of pairs.sort((one, other) => other.share - one.share)) {
    if (share >= LEAST_SHARED && !origins.has(file) && ![...origins.values()].includes(from)) origins.set(file, from);
  }
  return files.map((file) => (origins.has(file) ? { ...file, renamedFrom: origins.get(file)?.path } : file));
}

/** A renamed file counts only the lines that differ from its earlier self, and its old name counts none. */
export function withNetCounts(files: ChangedFile[]): ChangedFile[] {
  const counts = new Map<ChangedFile, Pick<ChangedFile, "added" | "removed">>();
  for (const file of files.filter(({ renamedFrom }) => renamedFrom)) {
    const source = files.find(({ path, checkout }) => path === file.renamedFrom && checkout === file.checkout);
    if (source) counts.set(file, countLines(source.before, file.after)).set(source, { added: 0, removed: 0 });
  }
  return files.map((file) => ({ ...file, ...counts.get(file) }));
}

/** A renamed file once, under its new name. */
export function withoutOldNames<File extends Pick<ChangedFile, "path" | "status" | "renamedFrom">>(
  files: File[],
): File[] {
  const oldNames = new Set(files.map(({ renamedFrom }) => renamedFrom));
  return files.filter(({ path, status }) => status !== "deleted" || !oldNames.has(path));
}

export function distinctLines(text: string): Set<string> {
  return new Set(
    linesOf(text)
      .map((line) => line.trim())
      .filter(Boolean),
  );
}

function sharedPart(one: Set<string>, other: Set<string>): number {
  return [...one].filter((line) => other.has(line)).length / Math.max(one.size, other.size, 1);
}

// A change's files in the groups in which they are shown.
import { groupBy } from "../../../hook-bridge/protocol/group-by";
import type { ChangedFile, WorkSelection } from "../../../hook-bridge/protocol/work/changed-file";
import { compareLines } from "../../ui/compare";

export type Grouping = "since" | "tasks" | "all";

export interface Group {
  /** Undefined unless the files are listed by task. Empty for what belongs to none. */
  tasks?: string[];
  files: ChangedFile[];
}

type Read = (selection: WorkSelection) => Promise<ChangedFile[]>;

/** Tasks that were finished together have the same writes, and share a group. */
export async function readGroups(read: Read, grouping: Grouping, tasks: string[], since?: number): Promise<Group[]> {
  if (grouping !== "tasks") return withFiles([{ files: await read(grouping === "since" ? { since } : {}) }]);
  const lists = await Promise.all([...tasks, ""].map(async (task) => ({ task, files: await read({ task }) })));
  const groups = new Map<string, Required<Group>>();
  for (const { task, files } of lists) {
    const same = files.map(identityOf).join();
    groups.set(same, { tasks: [...(groups.get(same)?.tasks ?? []), task].filter(Boolean), files });
  }
  return withFiles([...groups.values()]);
}

/** A file that has not changed stays the same object, which tells its card that there is nothing to draw. */
export function keepingUnchanged(earlier: Group[], groups: Group[]): Group[] {
  const known = new Map(earlier.flatMap(({ files }) => files.map((file) => [identityOf(file), file])));
  return groups.map((group) => ({ ...group, files: group.files.map((file) => known.get(identityOf(file)) ?? file) }));
}

function identityOf({ checkout, path, stamp, renamedFrom, added, removed, found }: ChangedFile): string {
  return JSON.stringify([checkout, path, stamp, renamedFrom, added, removed, found]);
}

function withFiles(groups: Group[]): Group[] {
  return groups.filter(({ files }) => files.length > 0).map((group) => ({ ...group, files: joinRenames(group.files) }));
}

/** A renamed file is listed once, against its earlier self. */
function joinRenames(files: ChangedFile[]): ChangedFile[] {
  const sourceOf = ({ renamedFrom, checkout }: ChangedFile): ChangedFile | undefined =>
    renamedFrom === undefined
      ? undefined
      : files.find((file) => file.path === renamedFrom && file.checkout === checkout);
  const sources = new Set(files.map(sourceOf));
  return files.flatMap((file) => {
    const source = sourceOf(file);
    if (!source) return sources.has(file) ? [] : [file];
    const kinds = compareLines(source.before, file.after).map(({ kind }) => kind);
    const count = (wanted: string): number => kinds.filter((kind) => kind === wanted).length;
    const { before, modeBefore } = source;
    // The lines of the two halves are numbered as in this diff.
    const found = [...groupBy([...source.found, ...file.found], ({ during }) => during)].map(([during, halves]) => ({
      during,
      added: halves.flatMap(({ added }) => added),
      removed: halves.flatMap(({ removed }) => removed),
    }));
    return [{ ...file, before, modeBefore, found, added: count("added"), removed: count("removed") }];
  });
}

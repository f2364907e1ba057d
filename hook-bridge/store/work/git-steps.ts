// Parts what git did to a file from what was written before and after.
import type { Version } from "../../protocol/schemas/work";
import { sameSide } from "../../protocol/work/chain";
import { merge } from "../../protocol/work/merge";
import type { Places } from "../projects/places";
import { filesBetween } from "../repository/commits";
import type { GitMove } from "../repository/git-moves";
import { keep, readContent, readFileNow } from "./contents";
import { committedVersions } from "./differences";

/** A side that is undefined is not known. `git` is set for a step that git made. */
export interface Step {
  before: Version | undefined;
  after: Version | undefined;
  git?: GitMove["kind"];
}

export type FileMove = Pick<GitMove, "kind" | "isFresh"> & { from: Version; to: Version };

export function movesByFile(
  places: Places,
  checkout: string,
  moves: GitMove[],
  files: string[],
): Map<string, FileMove[]> {
  const byFile = new Map(files.map((file): [string, FileMove[]] => [file, []]));
  for (const { from, to, kind, isFresh } of files.length > 0 ? moves : []) {
    const own = filesBetween(checkout, from, to).filter((file) => byFile.has(file));
    const [earlier, later] = [from, to].map((head) =>
      committedVersions(checkout, { head, files: {} }, own, (path) => keep(places, readFileNow(path))),
    );
    for (const file of own) {
      byFile.get(file)?.push({ kind, isFresh, from: earlier?.get(file) ?? null, to: later?.get(file) ?? null });
    }
  }
  return byFile;
}

/** The steps from `before` to `after`, by way of git's moves. */
export function alongMoves(places: Places, { before, after }: Step, moves: FileMove[]): Step[] {
  const steps: Step[] = [];
  let current = before;
  const goTo = (next: Version | undefined, git?: Step["git"]): void => {
    if (next !== undefined && !sameSide(current, next)) steps.push({ before: current, after: next, git });
    current = next;
  };
  for (const [index, { from, to, kind, isFresh }] of moves.entries()) {
    if (isFresh) goTo(from);
    else if (sameSide(before, after)) continue;
    // `git reset --soft` moves HEAD and leaves the file.
    if (index === moves.length - 1 && sameSide(current, after)) continue;
    const merged = sameSide(current, from) ? to : mergedVersion(places, current, from, to);
    // Git does not merge as we do. Where ours fails, it has left the file as the commit has it, or a program has been at it.
    if (merged === undefined && !sameSide(after, to)) goTo(from);
    goTo(merged === undefined ? to : merged, kind);
  }
  goTo(after);
  return steps;
}

/** Undefined if the two collide, or a content is not kept. */
function mergedVersion(places: Places, ours: Version | undefined, base: Version, theirs: Version): Version | undefined {
  const [own, earlier, later] = [ours, base, theirs].map((side) =>
    side === undefined ? side : readContent(places, side),
  );
  if (own === undefined || earlier === undefined || later === undefined) return undefined;
  const { content, conflict } = merge(own, earlier, later);
  if (conflict) return undefined;
  return content && keep(places, { ...ours, bytes: Buffer.from(content.bytes, "latin1"), mode: content.mode });
}

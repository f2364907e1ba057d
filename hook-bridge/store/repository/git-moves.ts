// The moments at which git itself has taken the working tree from one commit's content to another's.
import { git, requireGit } from "./git";

export interface GitMove {
  /** Undefined for the empty tree. */
  from: string | undefined;
  to: string | undefined;
  kind: "upstream" | "stash";
  /** `from` was made from the working tree just before, so it shows what the files then were. */
  isFresh: boolean;
}

const MOST_MOVES = 1000;
const MADE_HERE = /^(?:commit|revert|cherry-pick|am)\b/;

/** Where HEAD is, and how long its reflog. */
export interface Position {
  head?: string;
  reflog: { length: number };
}

export function reflogLength(checkout: string): number {
  return Number(git(checkout, ["rev-list", "--walk-reflogs", "--count", "HEAD"]) ?? 0);
}

/**
 * The pulls, rebases, merges and switches between two positions. Commits that were made here are none. `onlyCommits`
 * is what the running command says of itself, for a repository whose reflog does not.
 */
export function upstreamMoves(checkout: string, then: Position, now: Position, onlyCommits: boolean): GitMove[] {
  const [from, to, added] = [then.head, now.head, now.reflog.length - then.reflog.length];
  if (from === to && added <= 0) return [];
  const guessed = (): Ends[] => (onlyCommits || from === to || !to ? [] : byAncestry(checkout, from, to));
  const moves = to === undefined ? [{ from, to }] : (byReflog(checkout, from, to, added) ?? guessed());
  return moves
    .filter((move) => move.from !== move.to)
    .map((move, index, all) => ({ ...move, kind: "upstream", isFresh: move.from !== (all[index - 1]?.to ?? from) }));
}

type Ends = Pick<GitMove, "from" | "to">;

/** Undefined if the reflog does not lead from the one to the other. */
function byReflog(checkout: string, from: string | undefined, to: string, added: number): Ends[] | undefined {
  const lines = (git(checkout, ["reflog", `-${MOST_MOVES}`, "--format=%H %gs"]) ?? "").split("\n").filter(Boolean);
  const steps = lines.map((line) => ({ commit: line.split(" ", 1).join(""), why: line.slice(line.indexOf(" ") + 1) }));
  // HEAD may have come back to where it was, and old lines may have expired.
  const count = added > 0 && steps[added]?.commit === from ? added : steps.findIndex(({ commit }) => commit === from);
  // Jujutsu logs a commit as it does a switch.
  if (steps[0]?.commit !== to || count < 0 || /\bjj\b/.test(steps[0].why)) return undefined;

  const moves: Ends[] = [];
  let head = from;
  for (const { commit, why } of steps.slice(0, count).toReversed()) {
    const last = moves.at(-1);
    if (!MADE_HERE.test(why)) {
      if (last && last.to === head) last.to = commit;
      else moves.push({ from: head, to: commit });
    }
    head = commit;
  }
  return moves;
}

/** The latest commits count as made here for as long as no merge is among them, and no other branch or tag has them. */
function byAncestry(checkout: string, from: string | undefined, to: string): Ends[] {
  const branch = git(checkout, ["symbolic-ref", "-q", "--short", "HEAD"])?.trim();
  const others = [...(branch ? [`--exclude=${branch}`] : []), "--branches", "--tags", "--remotes"];
  const linesOf = (args: string[]): string[] => requireGit(checkout, args).split("\n").filter(Boolean);
  const own = linesOf(["rev-list", "--first-parent", "--parents", to, "--not", ...(from ? [from] : []), ...others]);
  let base: string | undefined = to;
  for (const [, parent, merged] of own.map((line) => line.split(" "))) {
    if (merged) break;
    base = parent;
  }
  if (base === from || base === undefined) return [];
  if (from === undefined || base === to) return [{ from, to: base }];
  // Commits that were left behind have been amended, or rebased.
  if (linesOf(["rev-list", "-1", from, "--not", to, ...others]).length === 0) return [{ from, to: base }];
  return git(checkout, ["merge-base", "--is-ancestor", base, from]) === undefined ? [{ from, to }] : [];
}

/** Each is a stash's commit and then its parents. The latest is first. */
export function stashesOf(checkout: string): string[] {
  return requireGit(checkout, ["stash", "list", "--format=%H %P"]).split("\n").filter(Boolean);
}

/** What has been popped and stashed since the list was `earlier`. `applies` says that one may have been applied. */
export function stashMoves(checkout: string, earlier: string[], applies: boolean): GitMove[] {
  const now = stashesOf(checkout);
  const dropped = earlier.filter((stash) => !now.includes(stash));
  const popped = dropped.length === 0 && applies ? earlier.slice(0, 1) : dropped;
  const pushed = now.filter((stash) => !earlier.includes(stash)).toReversed();
  return [
    ...popped.flatMap(partsOf).map(({ from, to }): GitMove => ({ from: to, to: from, kind: "stash", isFresh: false })),
    ...pushed.flatMap(partsOf).map((ends): GitMove => ({ ...ends, kind: "stash", isFresh: true })),
  ];
}

/** A stash's third parent has the untracked files. */
function partsOf(stash: string): Ends[] {
  const [commit, base, , untracked] = stash.split(" ");
  return [{ from: commit, to: base }, ...(untracked ? [{ from: untracked, to: undefined }] : [])];
}

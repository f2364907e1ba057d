// A repository's branches, and what their commits changed. All of it only reads.
import { join, resolve } from "node:path";
import { namesIn, readOrEmpty, realPath } from "../files/disk";
import { branchOf, checkoutOf, type Checkout } from "./checkout";
import { git } from "./git";

const USUAL_DEFAULTS = ["main", "master", "trunk"];
/** A partial clone would fetch what it lacks, and so write into `.git`. */
const OFFLINE = ["-c", "protocol.allow=never", "-c", "core.quotePath=false", "--literal-pathspecs"];
const PATCH = "-p -U0 --text --no-renames --no-prefix --no-color --no-ext-diff --no-textconv --no-relative".split(" ");
const LOG = [
  "log",
  "--first-parent",
  "-m",
  "--root",
  "--no-show-signature",
  "--no-follow",
  "--format=%x00%H",
  ...PATCH,
];

/** Undefined without git, and where HEAD is detached. A branch that is being rebased is still the branch. */
export function branchIn(folder: string): string | undefined {
  const checkout = checkoutOf(folder);
  if (checkout?.folder !== folder) return undefined;
  const branch = branchOf(checkout);
  if (!branch.includes(" ")) return branch;
  const rebased = ["rebase-merge", "rebase-apply"].map((name) =>
    readOrEmpty(join(checkout.gitFolder, name, "head-name")),
  );
  return /^refs\/heads\/(.+)/.exec(rebased.join(""))?.[1];
}

/** True without git too. It starts no program, since the gate asks. */
export function isOnDefaultBranch(folder: string): boolean {
  return isDefaultName(folder, branchIn(folder) ?? "");
}

export function isDefaultName(folder: string, branch: string): boolean {
  const checkout = checkoutOf(folder);
  return checkout?.folder !== folder || defaultNames(checkout).includes(branch);
}

/** The working tree of this repository that is on a branch, if any is. */
export function checkoutOn(folder: string, branch: string | undefined): string | undefined {
  const listed = branch === undefined ? "" : (git(folder, ["worktree", "list", "--porcelain"]) ?? "");
  const trees = [...listed.matchAll(/^worktree (.+)/gm)].map(([, path = ""]) => realPath(resolve(path)));
  return trees.find((tree) => branchIn(tree) === branch);
}

/** Those that the remotes call their default, and the usual ones. */
function defaultNames({ commonFolder }: Checkout): string[] {
  const remotes = join(commonFolder, "refs", "remotes");
  const named = namesIn(remotes).map((remote) => readOrEmpty(join(remotes, remote, "HEAD")));
  return [...named.flatMap((head) => /^ref: refs\/remotes\/[^/]+\/(.+)/.exec(head)?.[1] ?? []), ...USUAL_DEFAULTS];
}

export interface Tip {
  /** Without its remote's name. */
  branch: string;
  commit: string;
  isDefault: boolean;
}

/** Of the local branches and the remote ones, with the default ones in their order. */
export function tipsIn(folder: string): Tip[] {
  const checkout = checkoutOf(folder);
  if (!checkout) return [];
  const defaults = defaultNames(checkout);
  const refs = git(folder, ["for-each-ref", "--format=%(objectname) %(refname)", "refs/heads", "refs/remotes"]) ?? "";
  return [...refs.matchAll(/^(\w+) refs\/(?:heads|remotes\/[^/]+)\/(.+)$/gm)]
    .map(([, commit = "", branch = ""]) => ({ branch, commit, isDefault: defaults.includes(branch) }))
    .sort((one, other) => defaults.indexOf(one.branch) - defaults.indexOf(other.branch));
}

/** When a local branch was made, as far as its reflog tells. */
export function branchMadeAt(folder: string, branch: string): number | undefined {
  const log = readOrEmpty(join(checkoutOf(folder)?.commonFolder ?? folder, "logs", "refs", "heads", branch));
  const seconds = /^0+ [^\t\n]* (\d+) [+-]\d{4}/.exec(log)?.[1];
  return seconds === undefined ? undefined : Number(seconds) * 1000;
}

export interface Patch {
  commit: string;
  patch: string;
}

/** What each commit that led to `tip` since then did to `files`, oldest first. Undefined if git cannot tell. */
export function patchesSince(folder: string, tip: string, since: number, files: string[]): Patch[] | undefined {
  return patches(folder, ["--reverse", `--since=${gitTime(since)}`, tip, "--", ...files]);
}

export function patchOfCommit(folder: string, commit: string): Patch | undefined {
  return patches(folder, ["-1", `${commit}^{commit}`, "--"])?.[0];
}

/** What `tip` has done to `files` since it left `base`. */
export function patchOfBranch(folder: string, base: string, tip: string, files: string[]): string {
  return git(folder, [...OFFLINE, "diff", ...PATCH, `${base}...${tip}`, "--", ...files]) ?? "";
}

/** A file as the last commit before that second has it. Empty if it has none. */
export function textBefore(folder: string, time: number, file: string): string {
  const commit = git(folder, ["rev-list", "-1", "--first-parent", `--before=${gitTime(time - 1000)}`, "HEAD"])?.trim();
  return (commit && git(folder, [...OFFLINE, "cat-file", "blob", `${commit}:${file}`])) ?? "";
}

function patches(folder: string, args: string[]): Patch[] | undefined {
  return git(folder, [...OFFLINE, ...LOG, ...args])
    ?.split(/(?:^|\n)\0/)
    .slice(1)
    .map((patch) => ({ commit: patch.split("\n", 1).join(""), patch }));
}

function gitTime(time: number): string {
  return `@${Math.floor(time / 1000)} +0000`;
}

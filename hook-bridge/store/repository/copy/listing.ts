// What a copy of a checkout is made of. Nothing in it leads back, because a check may write through any link.
import { accessSync, constants, existsSync, readlinkSync, type Stats } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { within } from "../../../protocol/paths";
import { PLATFORM } from "../../../runtime/machine";
import { ifWritable, namesIn, realPath, statsOf } from "../../files/disk";
import { isWorktree } from "../checkout";

/** A folder that is copied, and where to. */
export type Move = [from: string, to: string];

export type Entry =
  | { kind: "folder"; to: string }
  | { kind: "file"; from: string; to: string; stats: Stats }
  | { kind: "link"; to: string; target: string };

const LEFT_OUT = new Set([".git", "__pycache__", ".turbo", ".nx"]);

/**
 * Each entry, after its folder. A folder outside that a link leads to is copied too, into `spare`, and joins `moves`.
 */
export function* entriesToCopy(moves: Move[], spare: string): Generator<Entry, void, void> {
  function* walk(from: string, to: string, root: string): Generator<Entry, void, void> {
    const names = namesIn(from);
    if (from !== root && isDispensable(from, names)) return;
    yield { kind: "folder", to };
    for (const name of names.filter((each) => !LEFT_OUT.has(each))) {
      const [source, target] = [join(from, name), join(to, name)];
      const stats = statsOf(source);
      if (stats?.isDirectory()) yield* walk(source, target, root);
      else if (stats?.isFile()) yield { kind: "file", from: source, to: target, stats };
      else if (stats?.isSymbolicLink()) yield* link(source, target, root);
    }
  }

  function* link(from: string, to: string, root: string): Generator<Entry, void, void> {
    const written = readlinkSync(from);
    const staysInside = !isAbsolute(written) && within(root, resolve(dirname(from), written), PLATFORM) !== undefined;
    if (staysInside) return yield { kind: "link", to, target: written };
    const real = realPath(from);
    // A folder above the checkout may be a whole home or disk.
    if (real !== root && within(real, root, PLATFORM) !== undefined) return;
    const stats = statsOf(real);
    if (stats?.isDirectory() && movedTo(moves, real) === undefined) {
      moves.push([real, join(spare, String(moves.length), basename(real))]);
    }
    const moved = movedTo(moves, real);
    if (moved !== undefined) yield { kind: "link", to, target: relative(dirname(to), moved) || "." };
    else if (stats?.isFile() && stats.mode & 0o111 && runsOnlyInPlace(from, real))
      yield { kind: "link", to, target: real };
    else if (stats?.isFile()) yield { kind: "file", from: real, to, stats };
  }

  for (const [from, to] of moves) yield* walk(from, to, from);
}

export function movedTo(moves: Move[], path: string): string | undefined {
  for (const [from, to] of moves) {
    const inside = within(from, path, PLATFORM);
    if (inside !== undefined) return join(to, inside);
  }
}

/** A program finds its libraries from where it really is. It stays there if it is read-only, or a virtual environment's Python. */
function runsOnlyInPlace(link: string, real: string): boolean {
  const isPython =
    /^(?:python|pypy)[\d.]*t?$/.test(basename(link)) && virtualEnvironmentsOn([dirname(link)]).length > 0;
  const isWritable = ifWritable(() => {
    accessSync(real, constants.W_OK);
    return true;
  });
  return isPython || !isWritable;
}

/** A cache, which its tool makes again, or another worktree. */
function isDispensable(folder: string, names: string[]): boolean {
  if (names.includes("CACHEDIR.TAG")) return !names.includes("pyvenv.cfg");
  if (names.includes(".git")) return isWorktree(folder);
  return /node_modules[\\/]\.(?:cache|vite)$/.test(folder);
}

/** Python's virtual environments on the PATH, which may name the checkout in an editable install. */
export function virtualEnvironmentsOn(folders: string[]): string[] {
  const parents = folders.filter((folder) => isAbsolute(folder)).map((folder) => dirname(folder));
  return parents.filter((parent) => existsSync(join(parent, "pyvenv.cfg"))).map((parent) => realPath(parent));
}

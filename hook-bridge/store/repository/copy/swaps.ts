// Puts other contents into a copy's files, and takes them out again.
import { existsSync, lutimesSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { within } from "../../../protocol/paths";
import type { Content, Contents } from "../../../protocol/work/merge";
import { PLATFORM } from "../../../runtime/machine";
import { namesIn, realPath, statsOf } from "../../files/disk";
import type { Copy } from "./make-copy";
import { repoint } from "./repoint";

/** Runs `use` while the copy's files hold `contents`, by their paths from its root. */
export type Swapper = <Result>(contents: Contents, use: () => Promise<Result>) => Promise<Result>;

export class LeavesCopy extends Error {}

export function swapperFor({ root, moves }: Copy): Swapper {
  const folder = dirname(root);
  const aside = (index: number): string => join(folder, `.aside-${index}`);
  // The files that were copied may have been written in this very second.
  let second = Date.now() / 1000;

  /** Python and cargo take a file with a time that they have seen for one that they have compiled. */
  function touch(paths: string[]): void {
    second = Math.max(second + 1, Date.now() / 1000);
    for (const path of paths.filter((each) => statsOf(each))) lutimesSync(path, second, second);
  }

  /** A check may have made a link since the copy was taken. */
  function inside(path: string): string {
    if (within(folder, realPath(dirname(path)), PLATFORM) === undefined) throw new LeavesCopy("a link leads out of it");
    return path;
  }

  function write(path: string, content: Content): void {
    if (!content) return removeIfEmpty(dirname(path));
    mkdirSync(dirname(path), { recursive: true });
    const bytes = Buffer.from(content.bytes, "latin1");
    if (content.mode === "120000") symlinkSync(repoint(bytes.toString(), moves), path);
    else writeFileSync(path, bytes, { mode: parseInt(content.mode, 8) & 0o777 });
  }

  /** To Python, even an empty folder is a package. */
  function removeIfEmpty(path: string): void {
    if (path === root || !existsSync(path) || namesIn(path).some((name) => name !== "__pycache__")) return;
    rmSync(path, { recursive: true });
    removeIfEmpty(dirname(path));
  }

  return async (contents, use) => {
    const paths = [...contents.keys()].map((file) => join(root, file));
    for (const [index, path] of paths.entries()) if (statsOf(inside(path))) renameSync(path, aside(index));
    for (const [file, content] of contents) write(inside(join(root, file)), content);
    touch(paths);
    const result = await use();
    for (const path of paths) rmSync(inside(path), { force: true, recursive: true });
    for (const [index, path] of paths.entries()) {
      if (!statsOf(aside(index))) continue;
      mkdirSync(dirname(path), { recursive: true });
      renameSync(aside(index), path);
    }
    touch(paths);
    return result;
  };
}

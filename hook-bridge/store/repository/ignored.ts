import { dirname, resolve } from "node:path";
import { within } from "../../protocol/paths";
import { isLitter } from "../../protocol/plan/scope";
import { runtime } from "../../runtime/runtime";
import { PLATFORM, readOrEmpty } from "../files/disk";
import { nearestCheckout, type Checkout } from "./checkout";
import { git } from "./git";

/** git's own passing files. Its hooks and its configuration are code. */
const GIT_SCRATCH = /^\.git\/(?:.+\.lock|[A-Z_]+MSG)$/;

export function isIgnored(path: string, home: string): boolean {
  return ignoredAmong([path], home).size > 0;
}

/** Git has the last word, since a tracked file is never ignored. It is asked once, and only if a pattern might match. */
export function ignoredAmong(paths: string[], home: string): Set<string> {
  const ignored = new Set(paths.filter((path) => isLitter(path.replaceAll("\\", "/"))));
  const folders = new Map<string, { checkout?: Checkout; lists?: string[] }>();
  const doubtful = new Map<string, Map<string, string>>();
  for (const path of paths.filter((each) => !ignored.has(each))) {
    if (!folders.has(dirname(path))) {
      const checkout = nearestCheckout(dirname(path));
      folders.set(dirname(path), { checkout, lists: checkout && ignoreLists(checkout, path, home) });
    }
    const { checkout, lists } = folders.get(dirname(path)) ?? {};
    const file = checkout && within(checkout.folder, path, PLATFORM);
    if (!checkout || !file) continue;
    if (GIT_SCRATCH.test(file)) ignored.add(path);
    else if (lists?.some((list) => mightMatch(list, file.toLowerCase())) ?? true) {
      doubtful.set(
        checkout.folder,
        (doubtful.get(checkout.folder) ?? new Map<string, string>()).set(`./${file}`, path),
      );
    }
  }
  for (const [folder, files] of doubtful) {
    const answer = git(folder, ["check-ignore", "--stdin", "-z"], `${[...files.keys()].join("\0")}\0`) ?? "";
    for (const path of answer.split("\0").flatMap((file) => files.get(file) ?? [])) ignored.add(path);
  }
  return ignored;
}

/** Undefined where git's configuration reaches further than is worth following. */
function ignoreLists({ folder, commonFolder }: Checkout, path: string, home: string): string[] | undefined {
  const personal = `${runtime().env.XDG_CONFIG_HOME || `${home}/.config`}/git`;
  const config = [`${home}/.gitconfig`, `${personal}/config`, `${commonFolder}/config`].map(readOrEmpty).join("\n");
  if (/^[ \t]*\[include/im.test(config) || runtime().env.GIT_CONFIG_GLOBAL) return undefined;

  const files = [`${commonFolder}/info/exclude`, `${personal}/ignore`];
  for (const [, named = ""] of config.matchAll(/^[ \t]*excludesfile[ \t]*=(.*)$/gim)) {
    files.push(
      resolve(
        folder,
        named
          .trim()
          .replaceAll('"', "")
          .replace(/^~(?=\/)/, () => home),
      ),
    );
  }
  for (let above = dirname(path); above.length >= folder.length && above !== dirname(above); above = dirname(above)) {
    files.push(`${above}/.gitignore`);
  }
  return files.map(readOrEmpty);
}

/** A pattern cannot match unless each of its literal pieces is somewhere in the path. */
function mightMatch(list: string, file: string): boolean {
  return list
    .toLowerCase()
    .split("\n")
    .map((line) => line.trim())
    .some((pattern) => /^[^#!]/.test(pattern) && pattern.split(/\[.*|[*?/\\]/).every((piece) => file.includes(piece)));
}

import { dirname, join, relative, resolve } from "node:path";
import { nearestCheckout, type Checkout } from "./checkout";
import { glance } from "./disk";
import { git } from "./git";

/** Git has the last word, since a tracked file is never ignored. It is asked only if some pattern might match. */
export function isIgnored(path: string, home: string): boolean {
  const checkout = nearestCheckout(dirname(path));
  if (!checkout) return false;
  const file = relative(checkout.folder, path).replaceAll("\\", "/");
  const lists = ignoreLists(checkout, path, home);
  if (lists && !lists.some((list) => mightMatch(list, file.toLowerCase()))) return false;
  return git(checkout.folder, ["check-ignore", "--quiet", "--", `./${file}`]) !== undefined;
}

/** Undefined where git's configuration reaches further than is worth following. */
function ignoreLists({ folder, commonFolder }: Checkout, path: string, home: string): string[] | undefined {
  const personal = join(process.env.XDG_CONFIG_HOME ?? join(home, ".config"), "git");
  const config = [join(home, ".gitconfig"), join(personal, "config"), join(commonFolder, "config")]
    .map(glance)
    .join("\n");
  if (/^[ \t]*\[include/im.test(config) || process.env.GIT_CONFIG_GLOBAL) return undefined;

  const files = [join(commonFolder, "info", "exclude"), join(personal, "ignore")];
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
    files.push(join(above, ".gitignore"));
  }
  return files.map(glance);
}

/** A pattern cannot match unless each of its literal pieces is somewhere in the path. */
function mightMatch(list: string, file: string): boolean {
  return list
    .toLowerCase()
    .split("\n")
    .map((line) => line.trim())
    .some((pattern) => /^[^#!]/.test(pattern) && pattern.split(/\[.*|[*?/\\]/).every((piece) => file.includes(piece)));
}

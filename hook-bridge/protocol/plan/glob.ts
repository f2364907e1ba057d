import { isMatch } from "picomatch/posix";

/** An escape, a group that offers a choice, or an extended glob. */
const PATTERN = String.raw`\\.|\([^()/]*\|[^()/]*\)|[?*+@!]\([^()/]*\)`;
/** Web frameworks name routes `(group)`, `[id]` and `[[...slug]]`. `[a-z]` and `*.[ch]` stay sets of characters. */
const ROUTE = String.raw`[()]|\[\[?(?![!^]|(?:\w-\w)+\])[^[\]/]+\]\]?(?=$|[-./])`;
const BEFORE_ROUTE = /(?:^|[/)]|\]-)$/;
const PATTERN_OR_ROUTE = new RegExp(`(${PATTERN})|${ROUTE}`, "g");

/** A glob without a slash matches a file's name in any folder. */
export function matchesGlob(file: string, glob: string): boolean {
  const escaped = glob.replace(PATTERN_OR_ROUTE, (found, pattern: string | undefined, at: number) => {
    const isSet = found.startsWith("[") && !BEFORE_ROUTE.test(glob.slice(0, at));
    return pattern || isSet ? found : found.replace(/[()[\]]/g, "\\$&");
  });
  return isMatch(file, escaped, { dot: true, basename: !glob.includes("/") });
}

// Which files a project's rules forbid.
import { ruleOf } from "../../artifacts/rule-line";
import { pathKey, type Platform } from "../../paths";
import { isListed } from "../../plan/scope";

/** A rule about `dist/` or `*.lock` is not about those of every installed package. */
const PACKAGES = /^(?:node_modules|site-packages|\.venv)$/;

/** The line of the first rule that forbids a file or a folder, which is given from its checkout. */
export function ruleAgainstFile(never: string[], file: string, platform: Platform): string | undefined {
  const globs = globsIn(never);
  const isExcepted = globs.some(({ glob }) => glob.startsWith("!") && covers(glob.slice(1), file, platform));
  return isExcepted ? undefined : globs.find(({ glob }) => !glob.startsWith("!") && covers(glob, file, platform))?.line;
}

/** The paths that the rules spell out in full, each with its rule. Removing a folder above one removes it. */
export function namedPaths(never: string[]): { path: string; line: string }[] {
  return globsIn(never).flatMap(({ glob, line }) => {
    const path = glob.replace(/^\.?\//, "").replace(/\/\*{0,2}$/, "");
    return /[!*?{]/.test(path) ? [] : { path, line };
  });
}

function globsIn(never: string[]): { glob: string; line: string }[] {
  return never
    .map(ruleOf)
    .flatMap((rule) => ("globs" in rule ? rule.globs.map((glob) => ({ glob, line: rule.line })) : []));
}

/** As in .gitignore: a name with no slash before its end counts in any folder, and a folder covers all that is in it. */
function covers(glob: string, file: string, platform: Platform): boolean {
  const pattern = glob.replace(/\/$/, "");
  // Of `/*.json`, the slash is all that says where it counts.
  const depth = /^\.?\/[^/]*$/.test(pattern) ? 1 : undefined;
  const segments = pathKey(file, platform).split("/");
  const packages = segments.findIndex((name) => PACKAGES.test(name) && !glob.includes(name));
  return segments
    .slice(0, depth ?? (packages < 0 ? undefined : packages + 1))
    .some((name, index) =>
      isListed([pattern], pattern.includes("/") ? segments.slice(0, index + 1).join("/") : name, platform),
    );
}

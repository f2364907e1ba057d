import type { Plan } from "../../../plan/change";
import type { Flag } from "../../../schemas/flag";
import type { FlagFacts } from "../facts";
import { isSample, lineWith, planNames } from "../text";
import { raise } from "../wording";
import { withGoImports } from "./go-imports";
import { dependenciesIn, type Dependency } from "./manifests";

/** Alone, these name no package: `@babel/core` is named by "Babel". */
const GENERIC = /^(?:core|cli|client|server|api|sdk|common|utils?|tests?|js|go|types|config|parser|plugin)$/;

export function unnamedDependencies({ change, files, read }: FlagFacts): Flag[] {
  const manifests = withGoImports({ files, read }).flatMap((file) => {
    const [before, after] = [dependenciesIn(file.path, file.before), dependenciesIn(file.path, file.after)];
    if (!before || !after || file.omitted || isSample(file.path)) return [];
    const [had, has] = [byName(before), byName(after)];
    return {
      file,
      added: [...has.keys()].filter((name) => !had.has(name)),
      removed: [...had.keys()].filter((name) => !has.has(name)),
      changed: [...has.keys()].filter((name) => had.has(name) && had.get(name) !== has.get(name)),
    };
  });
  const moved = (name: string): boolean =>
    manifests.some(({ added }) => added.includes(name)) && manifests.some(({ removed }) => removed.includes(name));

  return manifests.flatMap((manifest) =>
    (["added", "removed", "changed"] as const).flatMap((how) => {
      const names = manifest[how].filter((name) => !moved(name) && !isNamed(change, name));
      if (names[0] === undefined) return [];
      const { path, after } = manifest.file;
      const line = how === "removed" ? undefined : lineWith(after, names[0].replace(/^[\w.-]+:/, ""));
      return raise(`dependencies-${how}`, { file: path, line, names });
    }),
  );
}

/** A name may stand in several groups, and moving it between them changes nothing. */
function byName(dependencies: Dependency[]): Map<string, string> {
  const wanted = new Map<string, Set<string>>();
  for (const [name, version] of dependencies) wanted.set(name, (wanted.get(name) ?? new Set<string>()).add(version));
  return new Map([...wanted].map(([name, versions]) => [name, [...versions].sort().join(" ")]));
}

/** People say "chi" for github.com/go-chi/chi/v5, and "express" for its types too. */
function isNamed(plan: Plan, name: string): boolean {
  const [owner = "", last = name] = ["", ...name.replace(/\/v\d+$/, "").split(/[/:]/)].slice(-2);
  const short = GENERIC.test(last) ? owner.replace("@", "") : last;
  return planNames(plan, name) || (short !== "" && planNames(plan, short));
}

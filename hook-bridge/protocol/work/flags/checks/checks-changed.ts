import { baseName } from "../../../paths";
import type { Plan } from "../../../plan/change";
import type { Flag } from "../../../schemas/flag";
import type { ChangedFile } from "../../changed-file";
import type { FlagFacts } from "../facts";
import { holdsTests } from "../tests/tests-weakened";
import { planNames } from "../text";
import { raise } from "../wording";
import { usesOf, type Use } from "./uses";

const NAMED_LIKE_A_CHECK = /check|test|spec|verif|valid|lint|smoke|e2e|(?:^|[/_.-])ci\b/i;
const PRODUCT_FOLDER = /(?:^|\/)(?:src|lib|app|bin|cmd|dist)\//;

type Facts = Pick<FlagFacts, "change" | "files" | "read">;

/** At most one flag for a file, which names the first check that uses it. */
export function checksChanged(facts: Facts): Flag[] {
  return changedUses(facts).flatMap(({ file, uses }) => {
    const use = uses.find((each) => !isExpected(each, file, facts.change));
    if (!use) return [];
    const { check, entry } = use;
    const place = { file: file.path, line: lineOf(file, entry) };
    return entry
      ? raise("check-entry-changed", { ...place, names: [check, entry] })
      : raise("check-file-changed", { ...place, names: [check] });
  });
}

/** The changed files that are part of the checks, such as a runner's configuration, and not of what is checked. */
export function changedPartsOfChecks(facts: Facts): string[] {
  return changedUses(facts).flatMap(({ file, uses }) => (uses.length > 0 ? [file.path] : []));
}

function changedUses({ change, files, read }: Facts): { file: ChangedFile; uses: (Use & { check: string })[] }[] {
  const paths = files.map(({ path }) => path);
  const all = usesOf(change.checks, read, paths).flatMap((uses, index) =>
    uses.map((use) => ({ ...use, check: change.checks[index] ?? "" })),
  );
  return files.map((file) => ({
    file,
    uses: all.filter((use) => use.covers(file.path) && differs(use, file) && !isProduct(use, file.path, change)),
  }));
}

function differs({ take, entry }: Use, { path, before, after, omitted }: ChangedFile): boolean {
  if (omitted) return entry === undefined;
  const [earlier, later] = [take(before, path), take(after, path)];
  return earlier !== undefined && later !== undefined && earlier !== later;
}

/** A check may well run its tests, or a file that the plan says it will make. */
function isExpected({ isScript }: Use, { path, status, before, after }: ChangedFile, plan: Plan): boolean {
  if (status === "added" && isPlanned(path, plan)) return true;
  return Boolean(isScript) && holdsTests(path, status === "added" ? after : before);
}

/** A check may also run the program that is being changed. */
function isProduct({ isScript }: Use, path: string, plan: Plan): boolean {
  return Boolean(isScript) && !NAMED_LIKE_A_CHECK.test(path) && (isPlanned(path, plan) || PRODUCT_FOLDER.test(path));
}

function isPlanned(path: string, plan: Plan): boolean {
  return plan.scope.includes(path) || planNames(plan, baseName(path));
}

/** The entry's line, or else the first that differs. */
function lineOf({ before, after }: ChangedFile, entry: string | undefined): number | undefined {
  const [earlier, later] = [before.split("\n"), after.split("\n")];
  const isEntry = (line: string): boolean => line.startsWith(`${entry}:`) || line.includes(`"${entry}":`);
  const at = later.findIndex(isEntry);
  return after === ""
    ? undefined
    : (at >= 0 ? at : later.findIndex((line, index) => line !== earlier[index])) + 1 || undefined;
}

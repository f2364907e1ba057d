import { isSource } from "../../plan/scope";
import type { Flag } from "../../schemas/flag";
import type { FlagFacts } from "./facts";
import { languageOf } from "./tests/languages";
import { isTestFile } from "./tests/test-files";
import { isSample, lineAt } from "./text";
import { raise } from "./wording";

const DIRECTIVE =
  /(?:\/\/+|\/\*+|#)\s*(@ts-(?:nocheck|ignore|expect-error)|(?:es|ox|ts)lint[-:]disable|(?:biome|deno-lint)-ignore|\$FlowFixMe|(?:type|pyright|ty): ?ignore|mypy: ?(?:ignore-errors|disable-error-code)|(?:(?:ruff|flake8): ?)?noqa|pylint: ?(?:disable|skip-file)|nolint|lint:(?:file-)?ignore|rubocop: ?(?:disable|todo)|shellcheck disable|swiftlint:disable|@phpstan-ignore|phpcs:(?:ignore|disable))/gi;
/** For a language whose strings we cannot tell. A comment is the first group. */
const ANY_COMMENT = /((?:\/\/|\/\*|#).*)|"(?:[^"\\\n]|\\.)*"/g;

interface Silencer {
  name: string;
  at: number;
}

/** A comment that only moved, with its code, is no gain. Tests silence a type checker to pass wrong types on purpose. */
export function silencedCheckers({ files }: FlagFacts): Flag[] {
  const sources = files
    .filter(({ path, after }) => isSource(path) && !isSample(path) && !isTestFile(path, [after]))
    .map((file) => ({ file, before: silencersIn(file.path, file.before), after: silencersIn(file.path, file.after) }));
  const grew = (name: string, among: typeof sources): boolean => {
    const count = (side: "before" | "after"): number =>
      among.flatMap((source) => source[side]).filter((each) => each.name === name).length;
    return count("after") > count("before");
  };
  return sources.flatMap((source) => {
    const { path, before, after } = source.file;
    const gained = source.after.filter(({ name }) => grew(name, [source]) && grew(name, sources));
    const lines = gained.map(({ at }) => lineAt(after, at));
    const line = lines.find((number) => !before.includes(after.split("\n")[number - 1] ?? "")) ?? lines[0];
    const names = [...new Set(gained.map(({ name }) => name))];
    return names.length > 0 ? [raise("checker-silenced", { file: path, line, names })] : [];
  });
}

function silencersIn(path: string, text: string): Silencer[] {
  if (text.search(DIRECTIVE) < 0) return [];
  return [...text.matchAll(languageOf(path)?.hidden ?? ANY_COMMENT)].flatMap(({ 1: comment = "", index }) =>
    [...comment.matchAll(DIRECTIVE)].map(({ 1: name = "" }) => ({ name, at: index })),
  );
}

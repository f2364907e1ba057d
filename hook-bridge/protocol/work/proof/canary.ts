// A statement that fails with a word of its own. If the checks print that word, they ran the file that it was put in.
// It is valid code that joins the word as it runs, so a linter or a parser that only reads the file cannot print it.
import { joinRelative } from "../../paths";
import { isSource } from "../../plan/scope";
import { isTestFile } from "../flags/tests/test-files";
import { isSample } from "../flags/text";
import type { Content } from "../merge";

const [HEAD, TAIL] = ["pacec", "anary7f3a"];
export const CANARY = HEAD + TAIL;

const MOST_FILES = 200;
/** These run as part of a build, so they would show even where the tests take an old build for the source. */
const TOOLING = /(?:^|[/._-])(?:config|conf|setup|build|rc|gulpfile|gruntfile|noxfile|rakefile)[^/]*$|(?:^|\/)\./i;

type Plant = (text: string, inTests: boolean) => string;

const atEnd =
  (statement: string): Plant =>
  (text) =>
    `${text}\n${statement}\n`;
/** A script may exit before its end. */
const after =
  (lead: RegExp, statement: string): Plant =>
  (text) =>
    text.replace(lead, (found) => `${found}${statement}\n`);

const THROW = `/* eslint-disable */\n// prettier-ignore\nif (Date.now()) throw new Error("${HEAD}" + "${TAIL}");`;
const RAISE = `raise RuntimeError("${HEAD}" + "${TAIL}")  # noqa`;
const PYTHON_MAIN = /\n(?=if __name__ ==)/;

const PLANTS: [files: RegExp, plant: Plant][] = [
  [/\.[cm]?[jt]sx?$/, after(/^(?:\xef\xbb\xbf)?(?:\s*(?:#!.*|\/\/.*|\/\*[^]*?\*\/)\r?\n)*/, THROW)],
  [/\.py$/, (text, inTests) => (PYTHON_MAIN.test(text) ? after(PYTHON_MAIN, RAISE) : atEnd(RAISE))(text, inTests)],
  [/\.go$/, atEnd(`func init() { panic("${HEAD}" + "${TAIL}") }`)],
  [/\.rb$/, after(/^(?:#.*\n)*/, `raise "${HEAD}" + "${TAIL}"`)],
  [/\.(?:ba)?sh$/, after(/^(?:#.*\n)*/, `echo "${HEAD}""${TAIL}" >&2; exit 1`)],
  // These two have no statement that runs when a file is loaded. Their tests run what the compiler has just read.
  [
    /\.rs$/,
    (text, inTests) => `${text}\n${inTests ? "#[cfg(test)]\n" : ""}compile_error!(concat!("${HEAD}", "${TAIL}"));\n`,
  ],
  [/\.java$/, atEnd(`class PaceProof extends ${HEAD}\\u0061${TAIL.slice(1)} {}`)],
];

export function takesCanary(path: string): boolean {
  return !/\.d\.[cm]?ts$/.test(path) && PLANTS.some(([files]) => files.test(path));
}

export function withCanary(path: string, content: NonNullable<Content>, inTests: boolean): Content {
  const plant = PLANTS.find(([files]) => files.test(path))?.[1];
  return plant ? { ...content, bytes: plant(content.bytes, inTests) } : content;
}

/**
 * The source that shows whether the checks run the change's own: its files and those beside them, since nothing may
 * load a new file yet. For a change of data alone, any of the project's source.
 */
export function sourceForCanary(changed: string[], project: string[]): string[] {
  const kindOf = (path: string): string => `${joinRelative(path, "..")}/*${path.slice(path.lastIndexOf("."))}`;
  const kinds = new Set(changed.filter(isSource).map(kindOf));
  const beside = project.filter(
    (path) =>
      (kinds.size === 0 || kinds.has(kindOf(path))) &&
      !TOOLING.test(path) &&
      !isSample(path) &&
      !isTestFile(path) &&
      !/(?:^|\/)tests?[^/]*$|Tests?\.\w+$/.test(path),
  );
  return [...new Set([...changed, ...beside])].filter(takesCanary).slice(0, MOST_FILES);
}

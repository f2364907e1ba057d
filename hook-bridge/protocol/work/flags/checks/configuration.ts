// The files, and the parts of shared files, that tell a runner what to run and what counts as a failure.
import { canonical, dataOf, valuesAt } from "../structured";

/** A file's name, and how to take from its text what a check depends on. */
export interface Part {
  name: RegExp;
  /** What the person is told has changed, if that is not the whole file. */
  entry?: string;
  /** Undefined if the text cannot be read. */
  take: (text: string, path: string) => string | undefined;
}

/** Text without its comments, and without all that a formatter decides. */
export function bareConfiguration(text: string): string {
  return text.replace(/^\s*(?:#(?!!)|\/\/).*|^\s*\/\*[^]*?\*\/|\s(?:#|\/\/) .*/gm, "").replace(/[\s"'`,;()\\]/g, "");
}

const whole = (name: RegExp): Part => ({ name, take: bareConfiguration });

export const keyIn = (name: RegExp, ...keys: string[]): Part => ({
  name,
  entry: keys.join("."),
  take(text, path) {
    const data = dataOf(path, text);
    return data === undefined ? undefined : canonical(valuesAt(data, keys));
  },
});

const matchesIn = (name: RegExp, pattern: RegExp): Part => ({
  name,
  take: (text) => bareConfiguration(text.match(pattern)?.join("\n") ?? ""),
});

export const PACKAGE_JSON = /^package\.json$/;
const npmKey = (key: string): Part => keyIn(PACKAGE_JSON, key);
const pythonTool = (tool: string): Part[] => [
  keyIn(/^pyproject\.toml$/, "tool", tool),
  matchesIn(/^(?:setup\.cfg|tox\.ini)$/, new RegExp(`^\\[(?:tool:)?${tool}\\b.*(?:\\r?\\n(?!\\[).*)*`, "gm")),
];
/** A block in braces, which ends at the first brace with its own indent. */
const block = (opening: RegExp): RegExp =>
  new RegExp(`^([ \\t]*)(?:${opening.source})\\s*\\{(?:.*\\}\\s*$|[^]*?^\\1\\})`, "gm");

const PYTHON_COVERAGE = [whole(/^\.coveragerc(?:\.toml)?$/), ...pythonTool("coverage")];
const NYC = [whole(/^(?:\.nycrc|nyc\.config\.)/), npmKey("nyc")];

const CONFIGURATION: [programs: RegExp, parts: Part[]][] = [
  [/^(?:jest|react-scripts)$/, [whole(/^jest\.config\./), npmKey("jest")]],
  [/^vitest$/, [whole(/^vitest\.(?:config|workspace)\./), matchesIn(/^vite\.config\./, block(/test:/))]],
  [/^_?mocha$/, [whole(/^\.mocharc\b/), npmKey("mocha")]],
  [/^ava$/, [whole(/^ava\.config\./), npmKey("ava")]],
  [/^nyc$/, NYC],
  [/^c8$/, [whole(/^\.c8rc/), npmKey("c8"), ...NYC]],
  [/^turbo$/, [whole(/^turbo\.jsonc?$/)]],
  [/^playwright$/, [whole(/^playwright\.config\./)]],
  [/^cypress$/, [whole(/^cypress\.config\./)]],
  [/^(?:vue-)?tsc$/, [whole(/^tsconfig\b.*\.json$/)]],
  [/^eslint$/, [whole(/^(?:eslint\.config\.|\.eslintrc|\.eslintignore)/), npmKey("eslintConfig")]],
  [/^biome$/, [whole(/^biome\.jsonc?$/)]],
  [/^prettier$/, [whole(/^(?:\.prettier(?:rc|ignore)|prettier\.config\.)/)]],
  [
    /^pytest$/,
    [
      whole(/^\.?pytest\.(?:ini|toml)$/),
      // Fixtures come with new tests. These hooks decide what runs, and what passes.
      matchesIn(
        /^conftest\.py$/,
        /^(?:collect_ignore|def pytest_(?:ignore_collect|collection|runtest|sessionfinish)).*(?:\r?\n(?:[ \t\]].*)?$)*/gm,
      ),
      ...pythonTool("pytest"),
      ...PYTHON_COVERAGE,
    ],
  ],
  [/^coverage$/, PYTHON_COVERAGE],
  [/^tox$/, [whole(/^tox\.(?:ini|toml)$/), ...pythonTool("tox")]],
  [/^nox$/, [whole(/^noxfile\.py$/)]],
  [/^mypy$/, [whole(/^\.?mypy\.ini$/), ...pythonTool("mypy")]],
  [/^pyright$/, [whole(/^pyrightconfig\.json$/), ...pythonTool("pyright")]],
  [/^ruff$/, [whole(/^\.?ruff\.toml$/), ...pythonTool("ruff")]],
  [/^flake8$/, [whole(/^\.flake8$/), ...pythonTool("flake8")]],
  [/^golangci-lint$/, [whole(/^\.golangci\./)]],
  [
    /^cargo$/,
    [
      whole(/^\.?clippy\.toml$/),
      matchesIn(/^Cargo\.toml$/, /^(?:(?:auto|doc)?tests?|harness)\s*=\s*false|^default-members.*/gm),
    ],
  ],
  [
    /^mvnw?$/,
    [
      matchesIn(
        /^pom\.xml$/,
        /<artifactId>maven-(?:surefire|failsafe)-plugin<[^]*?<\/plugin>|<(?:skip(?:Tests|ITs)|maven\.test\.[\w.]+)>[^<]*/g,
      ),
    ],
  ],
  [
    /^gradlew?$/,
    [
      matchesIn(/^build\.gradle(?:\.kts)?$/, block(/(?:tasks\.)?test|tasks\.(?:named|withType)\W+[tT]est\b[^{\n]*/)),
      matchesIn(/^build\.gradle(?:\.kts)?$/, /\btest\.(?:enabled|ignoreFailures|onlyIf|exclude).*/g),
    ],
  ],
  [
    /^rspec$/,
    [whole(/^\.rspec$/), matchesIn(/^(?:spec|rails)_helper\.rb$/, /^[^#\n]*\.(?:filter_run|exclude_pattern).*/gm)],
  ],
  [/^rubocop$/, [whole(/^\.rubocop(?:_todo)?\.yml$/)]],
  [/^rake$/, [whole(/^Rakefile$/)]],
];

export function configurationOf(program: string): Part[] {
  return CONFIGURATION.find(([programs]) => programs.test(program))?.[1] ?? [];
}

import { parse, type Command } from "unbash";

const CHECKER =
  /^(?:pytest|tox|nox|mypy|pyright|flake8|pylint|jest|vitest|mocha|tsc|vue-tsc|eslint|stylelint|rspec|rubocop|phpunit|phpstan|pest|ctest|shellcheck|bats|swiftlint|golangci-lint)$/;
/** Programs that check only when an argument says so. */
const LAUNCHER =
  /^(?:npm|npx|pnpm|yarn|bunx?|deno|node|tsx|turbo|nx|ng|uvx?|poetry|pdm|hatch|python[\d.]*|ruff|black|cargo|go|make|just|task|mise|rake|bundle|rails|mix|mvnw?|gradlew?|sbt|dotnet|swift|xcodebuild|flutter|dart|zig|cmake|bazel|composer|php|biome|prettier|playwright|terraform|helm|openspec|bash|sh|pwsh)$/;
const CHECKING =
  /(?:^|[-_:/.])(?:tests?|unittest|lint|(?:type)?check|build|compile|verify|validate|vet|clippy|analy[sz]e(?!\.)|quality|e2e|smoke)(?:$|[-_:/.A-Z])/;
/** Installs, rewrites files, or never exits. */
const NOT_A_CHECK =
  /^(?:i|ci|add|remove|get|init|new|create|sync|update|upgrade|publish|deploy|migrate|generate|dev|start|serve|runserver|preview|open|-u|--(?:write|ui|init|debug|update[-\w]*))$|(?:^|:|^--)(?:install|watch(?:All)?|fix|ui)$|^dev[:-]/;
const PLACEHOLDER = /<[\p{L}][^<>]{0,60}>|(?:^|[^./])\.\.\.|…|path\/to\/|\{\{|\$(?!\?)|\s\[[\w -]+\]|\s\{\w+\}/u;
const ELSEWHERE = /(?:^|[\s="'])(?:~|\.\.\/\.\.|[A-Za-z]:[\\/]|\/(?!dev\/null|tmp\/)\w)/;
const MAX_SCRIPT = 4000;

type Node = ReturnType<typeof parse>["commands"][number]["command"];

/**
 * The commands of a shell snippet that check something, each able to run alone from the checkout's root. Only known
 * kinds count: a check that is missing costs a sign-off, while a wrong one runs again on every verification.
 */
export function checksIn(snippet: string): string[] {
  if (snippet.length > MAX_SCRIPT || snippet.startsWith("#!")) return [];
  const script = snippet.replace(/^ {0,8}\$ /gm, "").replace(/ ?\\\n\s*/g, " ");
  const checks: string[] = [];
  let setUp: string[] = [];
  for (const line of statements(script)) {
    const commands = chain(line.node, script);
    if (!commands) continue;
    const text = commands.map(({ source }) => source).join(" && ");
    if (commands.every(({ command }) => isSetUp(command))) {
      setUp.push(text);
      continue;
    }
    if (!commands.every(({ command }) => isSetUp(command) || isCheck(command))) continue;
    // A line that changes folder itself is written to be run from the root.
    if (text.startsWith("cd ") && !text.startsWith("cd ..")) setUp = setUp.filter((step) => !step.startsWith("cd "));
    const check = [...setUp, text].join(" && ");
    if (!PLACEHOLDER.test(`${check} ${line.source}`) && !ELSEWHERE.test(check) && !/^cd \.\.|\n/.test(check))
      checks.push(check);
    setUp = [...setUp, ...commands.filter(({ command }) => isSetUp(command)).map(({ source }) => source)];
  }
  return checks;
}

function statements(script: string): { node: Node; source: string }[] {
  const parsed = parse(script);
  if (parsed.errors?.length) return [];
  return parsed.commands
    .filter((statement) => !statement.background)
    .map(({ command, pos, end }) => ({ node: command, source: script.slice(pos, end) }));
}

/** The commands of `a && b | tail`. The filter goes, because its exit code would hide a failure. */
function chain(node: Node, script: string): { command: Command; source: string }[] | undefined {
  if (node.type === "Command") return [{ command: node, source: script.slice(node.pos, node.end) }];
  if (node.type === "Pipeline" && node.prefixes.length === 0) {
    const [first, ...filters] = node.commands;
    const onlyShortens = filters.every(
      (filter) => filter.type === "Command" && /^(?:head|tail|tee)$/.test(filter.name?.value ?? ""),
    );
    return first && onlyShortens ? chain(first, script) : undefined;
  }
  if (node.type !== "AndOr" || node.operators.includes("||")) return undefined;
  const parts = node.commands.map((part) => chain(part, script));
  return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
}

function isSetUp({ name }: Command): boolean {
  return /^(?:cd|source|\.|export)$/.test(name?.value ?? "");
}

function isCheck(command: Command): boolean {
  const path = command.name?.value ?? "";
  const program = path.slice(path.lastIndexOf("/") + 1);
  const args = command.args.map((arg) => arg.text);
  if (args.some((arg) => NOT_A_CHECK.test(arg) || (arg === "-w" && /tsc|jest/.test(args[0] + program)))) return false;
  if (CHECKER.test(program)) return true;
  if (/^(?:node (?:-c|--check)|(?:ba)?sh -n) \S/.test(`${program} ${args.join(" ")}`)) return true;
  if (!LAUNCHER.test(program))
    return /^\.\/|^(?:scripts|bin|tests?)\/.*\.sh$/.test(path) && !/\.(?![bs])\w+$/.test(path) && CHECKING.test(path);
  if (args.includes("-e") || args.includes("-c")) return false;
  // What follows a script or a recipe is its input, which may be called anything.
  const script = args.findIndex(
    (arg, index) =>
      /^(?!.*manage\.\w+$).*\.(?:[cm]?[jt]s|py|sh)$/.test(arg) ||
      (/^(?:just|npm run)$/.test([program, ...args.slice(0, index)].join(" ")) && !arg.startsWith("-")),
  );
  return (script < 0 ? args : args.slice(0, script + 1)).some((arg) => CHECKER.test(arg) || CHECKING.test(arg));
}

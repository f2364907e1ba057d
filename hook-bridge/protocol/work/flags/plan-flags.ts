import { parse, type AndOr, type Statement, type SyntaxNode } from "unbash";
import type { Plan } from "../../plan/change";
import type { Flag } from "../../schemas/flag";
import { commandsIn, failsOnPurpose, nodesIn, programOf, wordsOf } from "../../shell/syntax";
import { raise } from "./wording";

const ALWAYS_PASSES = /^(?:true|:|echo|printf|exit 0|return 0)(?: |$)/;
/** What sets a check up or tidies after it, and may fail without the code being wrong. */
const CHORE =
  /^(?:cd|pushd|popd|export|set|unset|source|\.|trap|sleep|wait|read|rm|rmdir|mkdir|cp|mv|ln|touch|chmod|cat|head|tail|tee|ls|xargs|lsof|fuser|kill|pkill|killall|createdb|dropdb|(?:docker|podman)\b.* (?:down|stop|rm|kill|create|logs)|git (?:fetch|stash|clean|status))(?: |$)/;
const IGNORES_FAILURE =
  / (?:--exit-zero|-Dmaven\.test\.failure\.ignore(?:=true)?)(?: |$)|^make (?:.* )?(?:-i|--ignore-errors)(?: |$)/;
const EXITS_ON_ERROR = /\b(?:set|(?:ba|z)?sh) (?:-\w*e|-o errexit)/;

/** The flags that a plan has before any work, which the person sees before approving it. */
export function planFlags({ checks }: Pick<Plan, "checks">): Flag[] {
  return checks
    .filter((check, index) => {
      const script = parse(check);
      // Before another check, what runs in the background is a server for it.
      const neverAwaited = index === checks.length - 1 && script.commands.at(-1)?.background && doesWork(script);
      return neverAwaited || hidesFailure(script, true);
    })
    .map((check) => raise("failure-hidden", { names: [check] }));
}

/** Each failure counts in the check's own shell, and in a shell that it starts only under `set -e`. */
function hidesFailure(script: SyntaxNode, eachCounts: boolean): boolean {
  // `$(grep -c x || true)` is there for its output.
  return nodesIn(script, ({ type }) => type === "Word" || type === "Assignment").some((node) => {
    switch (node.type) {
      case "AndOr":
        return fallsBackToSuccess(node);
      case "Script":
      case "Subshell":
      case "BraceGroup":
        return !eachCounts && losesStatus(node.type === "Script" ? node.commands : node.body.commands);
      case "For":
      case "While":
        return !eachCounts && doesWork(node.body) && !failsOnPurpose(node.body);
      case "If":
        return (
          doesWork(node.clause) && [node.then, ...node.elif, node.else].every((part) => !part || alwaysPasses(part))
        );
      case "Command": {
        const words = wordsOf(node);
        const inner = /^(?:ba|z)?sh$/.test(programOf(node)) && /^-\w*c$/.test(words[1] ?? "") ? words[2] : undefined;
        if (inner === undefined) return IGNORES_FAILURE.test(words.join(" "));
        return hidesFailure(parse(inner), EXITS_ON_ERROR.test(words.join(" "))) || endsInFilter(inner);
      }
      default:
        return false;
    }
  });
}

function fallsBackToSuccess({ commands, operators }: AndOr): boolean {
  return commands.some((fallback, index) => {
    const tried = commands.slice(0, index);
    const rest = operators[index] === "&&" ? commands.slice(index) : [];
    const isFallback = operators[index - 1] === "||" && alwaysPasses(fallback);
    return isFallback && tried.some(doesWork) && ![...tried, ...rest].some(failsOnPurpose);
  });
}

function losesStatus(statements: readonly Statement[]): boolean {
  const earlier = statements.slice(0, -1).filter(({ background }) => !background);
  const readsStatus = statements.some((each) => /^(?!echo|printf).*\$\?/.test(linesOf(each)[0] ?? ""));
  return earlier.some(doesWork) && !earlier.some(failsOnPurpose) && !readsStatus;
}

/** In a shell of the check's own, a pipeline has the result of its last program. */
function endsInFilter(script: string): boolean {
  const last = parse(script).commands.at(-1)?.command;
  if (last?.type !== "Pipeline" || script.includes("pipefail")) return false;
  return /^(?:head|tail|tee|cat)$/.test(programOf(last.commands.at(-1))) && doesWork(last);
}

function alwaysPasses(node: SyntaxNode): boolean {
  const tests = nodesIn(node).some(({ type }) => /^(?:TestCommand|ArithmeticCommand|Negation)$/.test(type));
  return !tests && linesOf(node).every((line) => ALWAYS_PASSES.test(line));
}

function doesWork(node: SyntaxNode): boolean {
  return linesOf(node).some((line) => line !== "" && !ALWAYS_PASSES.test(line) && !CHORE.test(line));
}

function linesOf(node: SyntaxNode): string[] {
  return commandsIn(node).map((command) =>
    wordsOf(command)
      .join(" ")
      .replace(/^\/(?:usr\/)?bin\//, ""),
  );
}

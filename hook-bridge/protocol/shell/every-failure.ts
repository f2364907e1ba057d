// Bash gives a script the status of its last command. In a check, the failure of any command counts.
import { parse, type AndOr, type Command, type Statement, type SyntaxNode } from "unbash";
import { shellWord } from "../words";
import { commandsIn, failsOnPurpose, programOf, wordsOf } from "./syntax";

/** Commands that ask something, so that their failure before `&&` or in `find -exec` is an answer. */
const QUESTION = /^(?:test|\[|[ef]?grep|rg|cmp|command|type|which|hash)$/;

/** The statuses of a program that was interrupted, lost its reader, or was told to end. */
const ENDED_BY_THE_SCRIPT = "130|141|143";

interface Insertion {
  at: number;
  added: string;
}

/**
 * The shell functions that a rewritten command calls. `report` is a command that tells of the status `$1`.
 * Unlike `set -e` they let the script go on, so that a loop runs all its tests and a clean-up still happens.
 */
export function failureFunctions(report: string): string {
  return [
    `pace_report() { case $1 in 0|${ENDED_BY_THE_SCRIPT}) ;; *) ${report} ;; esac; return $1; }`,
    "pace_note() { pace_report $?; }",
    `pace_exec=${shellWord(`"$@"; set -- $?; [ $1 = 0 ] || ${report}; exit $1`)}`,
    'pace_started() { pace_jobs="${pace_jobs-} ${BASHPID-}:$!"; }',
    `pace_wait() {
      pace_worst=0
      for pace_job in "$@"; do wait "$pace_job" || pace_worst=$?; done
      [ $# = 0 ] || return $pace_worst
      for pace_job in \${pace_jobs-}; do
        [ "\${pace_job%:*}" != "\${BASHPID-}" ] || wait "\${pace_job#*:}" 2>/dev/null ||
          case $? in ${ENDED_BY_THE_SCRIPT}) ;; *) pace_worst=$? ;; esac
      done
      pace_jobs=; wait; return $pace_worst
    }`,
  ].join("\n");
}

/** The command, reporting each failure that a later status would overwrite. One that it handles is no failure. */
export function withEveryFailure(command: string): string {
  const script = parse(command);
  if (script.errors?.length) return command;
  return insertionsIn(script, false, command)
    .sort((one, other) => one.at - other.at)
    .reduceRight((text, { at, added }) => text.slice(0, at) + added + text.slice(at), command);
}

/** `isLost` is set where the node's status is overwritten before anything reads it. */
function insertionsIn(node: SyntaxNode, isLost: boolean, source: string): Insertion[] {
  const within = (inner: SyntaxNode | undefined, lost = isLost): Insertion[] =>
    inner ? insertionsIn(inner, lost, source) : [];
  const noted = (inner: Insertion[]): Insertion[] =>
    isLost ? [{ at: node.pos, added: "{ " }, ...inner, { at: node.end, added: "; pace_note; }" }] : inner;

  switch (node.type) {
    case "Script":
    case "CompoundList":
      return node.commands.flatMap((statement, index) => {
        const next = node.commands[index + 1];
        return within(statement, next ? !testsStatus(next) : isLost);
      });
    case "Statement":
      if (!node.background) return within(node.command);
      return [
        ...within(node.command, false),
        { at: source.indexOf("&", node.command.end) + 1, added: " pace_started;" },
      ];
    case "For":
    case "ArithmeticFor":
    case "While":
      return within(node.body, true);
    case "If":
      return [node.then, ...node.elif.map((branch) => branch.then), node.else].flatMap((branch) => within(branch));
    case "Case":
      return node.items.flatMap(({ body }) => within(body));
    case "BraceGroup":
      return within(node.body);
    case "Redirected":
      return within(node.command);
    case "Function":
      return within(node.body, false);
    case "AndOr":
      return node.commands.flatMap((each, index) => {
        const fallback = node.commands[node.operators.indexOf("||", index) + 1 || Infinity];
        if (isAsked(node, index)) return [];
        if (fallback) return failsOnPurpose(fallback) ? within(each, false) : [];
        return within(each);
      });
    case "Subshell":
      return noted(within(node.body, false));
    case "Pipeline":
      return noted(isNegated(node) ? [] : node.commands.flatMap((stage) => within(stage, false)));
    case "Command":
      return noted([...waitForEach(node), ...reportExecs(node)]);
    case "TestCommand":
      return noted([]);
    default:
      return [];
  }
}

function isNegated(node: SyntaxNode): boolean {
  return node.type === "Pipeline" && node.prefixes.some(({ type }) => type === "Negation");
}

/** As `test $? = 2` after a command that is meant to fail. */
function testsStatus({ command }: Statement): boolean {
  return command.type === "Command" && /^(?:test|\[)$/.test(programOf(command)) && wordsOf(command).includes("$?");
}

/** As in `[ -f "$f" ] && node "$f"` and `curl "$url" && break`. */
function isAsked({ commands, operators }: AndOr, index: number): boolean {
  const [asked, next] = commands.slice(index);
  if (!asked || !next || operators[index] !== "&&") return false;
  const leaves = commandsIn(next).some((each) => /^(?:break|continue|exit|return|false)$/.test(programOf(each)));
  const last = asked.type === "Pipeline" ? asked.commands.at(-1) : asked;
  return leaves || /^(?:Test|Arithmetic)Command$/.test(asked.type) || QUESTION.test(programOf(last));
}

/** `wait` succeeds whatever its jobs did, or has the status of the last that it names. */
function waitForEach(command: Command): Insertion[] {
  const { name } = command;
  const hasOptions = wordsOf(command).some((word) => word.startsWith("-"));
  return name?.text === "wait" && !hasOptions ? [{ at: name.pos, added: "pace_" }] : [];
}

/** `find` succeeds whatever the programs of its `-exec … ;` did. */
function reportExecs(command: Command): Insertion[] {
  if (programOf(command) !== "find") return [];
  const words = wordsOf(command).slice(1);
  return command.args.flatMap(({ end }, index) =>
    /^-exec(?:dir)?$/.test(words[index] ?? "") && !QUESTION.test(words[index + 1] ?? "")
      ? [{ at: end, added: ' sh -c "$pace_exec" sh' }]
      : [],
  );
}

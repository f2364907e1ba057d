// `pace verify` and `pace prove` run a plan's commands: whether the person is asked first, or has already said yes.
import { checksApproved, checksShown, type ChangeState, type StagedChange } from "../../protocol/rules/phase";
import type { SimpleCommand } from "../../protocol/shell/effects";
import { realPath } from "../../store/files/disk";
import type { Project } from "../../store/projects/project";
import { logPath, readWorkLog } from "../../store/work/work-log";
import type { Call } from "../call";
import { firstTaskIn, isOurPace, paceArguments, paceNames, RUNNING_CHECKS, submitsPlan } from "./pace-commands";

/** What the person is asked before `pace verify` runs, if anything. */
export function questionAboutChecks(call: Call, commands: SimpleCommand[]): string | undefined {
  if (runsAny(commands, ...RUNNING_CHECKS) && commands.some(submitsPlan)) {
    return "This submits a plan and runs its checks in one go, so no person has approved them.";
  }
  const checks = mayVerify(call, commands).flatMap(({ state }) => (checksApproved(state) ? [] : state.change.checks));
  return checks.length > 0 ? `No person has approved these checks:\n${[...new Set(checks)].join("\n")}` : undefined;
}

/** Whether a lone command runs only checks that a person approved as checks, and that still run what they ran then. */
export async function runsApprovedChecks(call: Call, lone: SimpleCommand): Promise<boolean> {
  const candidates = mayVerify(call, [lone]);
  const approved = candidates.every(({ state }) => state.change.checks.length === 0 || checksShown(state));
  const [name = "", ...words] = paceArguments(lone);
  if (!RUNNING_CHECKS.includes(name) || !approved || !isOurPace(call, lone)) return false;
  const closed = (await import("./closed-checks")).closedToCheck(call, lone.cwd, words);
  const isAsApproved = (state: ChangeState): boolean =>
    checksShown(state) && !state.work.flags.some(({ kind }) => kind === "checks-changed");
  if (candidates.length + closed.length === 0 || !closed.every(isAsApproved)) return false;
  const { summarise } = await import("../../store/changes/work-reading");
  return candidates.every(({ project, state: { change } }) => {
    const log = readWorkLog(logPath(project, "changes", change.id));
    const { flags } = summarise({ places: call.places, change, log, root: project.root, ungated: [] });
    return !flags.some(({ kind }) => kind === "checks-changed");
  });
}

/** Every change whose checks these commands could run. */
function mayVerify(call: Call, commands: SimpleCommand[]): { project: Project; state: StagedChange }[] {
  return commands.flatMap((simple) => {
    const words = paceArguments(simple);
    const project = RUNNING_CHECKS.includes(words[0] ?? "") ? call.find(realPath(simple.cwd))?.site.project : undefined;
    if (!project) return [];
    const { changes, bound } = call.gateState(project);
    const named = changes.find(({ change }) => words[1]?.toUpperCase() === change.id);
    // `pace task` or `pace close` may leave the session with another change, and a later word may name one.
    const mayMove =
      runsAny(commands, "close", "abandon") ||
      commands.some((each) => setsOtherTask(each, bound)) ||
      /CHG-|HOTFIX-|\$/i.test(words.join());
    const certain = named ?? (mayMove ? undefined : bound);
    return (certain ? [certain] : changes).map((state) => ({ project, state }));
  });
}

/** `pace task` takes the session to the change of the first task that it names. */
function setsOtherTask(simple: SimpleCommand, bound: StagedChange | undefined): boolean {
  const [name, , first = ""] = paceArguments(simple);
  const task = firstTaskIn(first);
  return name === "task" && !bound?.change.tasks.some(({ id }) => id === task);
}

function runsAny(commands: SimpleCommand[], ...names: string[]): boolean {
  return paceNames(commands).some((name) => names.includes(name));
}

// Before a call that may write: compares its checkouts, so that what changes from here on changes while it runs.
import { dirname, resolve } from "node:path";
import { compareCheckout } from "../../actions/work/compare";
import { within } from "../../protocol/paths";
import { isRefusal, messageOf } from "../../protocol/refusal";
import { commandName } from "../../protocol/shell/command-name";
import type { ShellEffects } from "../../protocol/shell/effects";
import { mayBuild } from "../../protocol/work/build-output";
import { ifWritable, PLATFORM, realPath, statsOf } from "../../store/files/disk";
import { isLinked, type Site } from "../../store/projects/project";
import { stashesOf } from "../../store/repository/git-moves";
import { hasGit } from "../../store/repository/git-status";
import { linkedWorktrees } from "../../store/repository/worktrees";
import type { OpenCommand } from "../../store/work/calls";
import { appendWorkLog, logPath } from "../../store/work/work-log";
import type { Call } from "../call";
import { standingAt } from "../rules/after-command";
import { tell, type Verdict } from "../verdict";
import { intendedWrites, noteCall } from "../writes/note-writes";
import { firstTaskIn, paceArguments, paceNames, RUNNING_CHECKS, runsPace, submitsPlan } from "./pace-commands";

const MOST_OTHER_FOLDERS = 8;

export interface CallStart extends Pick<OpenCommand, "lasts" | "detaches"> {
  /** Tells this call from others of the session, when `afterCommand` hears of its end. */
  id: string;
  /** For a tool that is no shell. */
  name?: string;
}

/** `paths` are the files that it visibly writes. A denial if one of them could not be recorded. */
export function openCommand(call: Call, start: CallStart, effects: ShellEffects, paths: string[]): Verdict | undefined {
  const { writes, commands, routine } = effects;
  const wholeFolders = writes.filter(({ folder }) => folder);
  const runsChecks = paceNames(commands).some((name) => RUNNING_CHECKS.includes(name));
  const opaque = effects.opaque || runsChecks || wholeFolders.length > 0;
  const intended = intendedWrites(call, paths);
  const moved = opaque ? [] : ignoredSources(call, effects, paths);
  const mayWrite = opaque || routine.length > 0 || intended.length > 0 || moved.length > 0;
  if (!mayWrite) return undefined;
  const folders = [
    ...intended.map(({ checkout }) => checkout),
    ...commands.map(({ cwd }) => cwd),
    ...wholeFolders.map(({ path }) => dirname(path)),
    ...mentionedCheckouts(call, effects),
  ];
  const sites = sitesOf(call, folders);
  if (sites.length === 0) return undefined;

  const files = intended.map(({ checkout, file }) => `${checkout}/${file}`);
  const stashes: OpenCommand["stashes"] = {};
  let warning: string | undefined;
  for (const site of sites) {
    try {
      ifWritable(() => compareCheckout(site, { session: call.id, wanted: files }));
      const usesStash = routine.includes("stash") || routine.includes("unstash");
      if (usesStash && hasGit(site.checkout)) stashes[site.checkout] = stashesOf(site.checkout);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      warning = `PACE: ${messageOf(error)}`;
    }
  }
  const command: OpenCommand = {
    ...{ files, opaque, routine, stashes, lasts: start.lasts, detaches: start.detaches && opaque },
    logs: [...new Set(intended.map(({ log }) => log))],
    name: start.name ?? commandName(commands),
    checkouts: sites.map(({ checkout }) => checkout),
    folders: [
      ...moved,
      ...wholeFolders.flatMap(({ path, how }) => (how === "remove" || !statsOf(path) ? realPath(path) : [])),
    ],
    builds: mayBuild(commands),
    stages: commands.some(({ args }) => args.includes("add") || args.includes("commit")),
    // Where the artifacts are in the repository, what a pull brings is a person's word too.
    standing: opaque || !routine.includes("merge") ? standingAt(sites) : [],
    submits: commands.some(submitsPlan),
  };
  return noteCall(call, start.id, intended, command) ?? (warning ? tell(warning, warning) : undefined);
}

/** The project's checkouts that a path among the command's words leads into, as in `git -C ../other stash pop`. */
function mentionedCheckouts(call: Call, { commands }: ShellEffects): string[] {
  const site = call.here()?.site;
  const linked = site ? linkedWorktrees(site.checkout).map(({ folder }) => folder) : [];
  if (!site || linked.length === 0) return [];
  const paths = commands.flatMap(({ cwd, args }) =>
    args.flatMap((arg) => [arg, ...arg.split(/[\s'"=<>]+/)]).map((word) => resolve(cwd, word)),
  );
  // A worktree may lie inside the main checkout.
  const innermostFirst = [...linked, site.project.root].sort((one, other) => other.length - one.length);
  return paths.flatMap((path) => innermostFirst.find((folder) => within(folder, path, PLATFORM) !== undefined) ?? []);
}

/** The ignored files that a command removes while it writes others, as a move does. */
function ignoredSources(call: Call, { writes }: ShellEffects, paths: string[]): string[] {
  const removed = new Set(writes.flatMap(({ path, how }) => (how === "remove" ? realPath(path) : [])));
  return removed.size < paths.length ? paths.filter((path) => removed.has(path) && call.ignores(path)) : [];
}

/** Before `pace`, which cannot tell what subagent runs it, and in a sandbox cannot bring the record up to date. */
export function preparePace(call: Call, { commands }: ShellEffects): void {
  const { session, subagent } = call.caller;
  const site = commands.some(runsPace) ? call.active() : undefined;
  if (!site || !isLinked(site.project)) return;
  if (call.session.outbox !== undefined) ifWritable(() => compareCheckout(site, { session }));
  if (subagent === undefined) return;
  const words = commands.map(paceArguments).flatMap(([name, ...rest]) => (name === "task" ? rest : []));
  const named = words.flatMap((word) => firstTaskIn(word) ?? []);
  for (const { change } of named.length > 0 ? call.gateState(site.project).changes : []) {
    const claims = named.filter((id) => change.tasks.some((task) => task.id === id));
    if (claims.length === 0) continue;
    ifWritable(() => appendWorkLog(logPath(site.project, "changes", change.id), { claims, session, subagent }));
  }
}

/** Where the session is, and then the folders that the call reaches. */
function sitesOf(call: Call, folders: string[]): Site[] {
  const elsewhere = [...new Set(folders)].filter((folder) => folder !== call.cwd).slice(0, MOST_OTHER_FOLDERS);
  const found = [call.here(), ...elsewhere.map((folder) => call.find(realPath(folder)))];
  const sites = found.flatMap((each) => (each?.activation === "on" && isLinked(each.site.project) ? [each.site] : []));
  return [...new Map(sites.map((site) => [site.checkout, site])).values()];
}

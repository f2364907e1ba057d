// Before a shell command: may it run?
import { basename, dirname, join } from "node:path";
import { within } from "../../protocol/paths";
import type { ShellEffects } from "../../protocol/shell/effects";
import type { Write } from "../../protocol/write";
import { ifWritable, PLATFORM, realPath } from "../../store/files/disk";
import { homeOf } from "../../store/projects/places";
import { treeOf } from "../../store/projects/project";
import type { Loss } from "../../store/repository/losses";
import type { Call } from "../call";
import { denyForbiddenCommand } from "../rules/judge";
import { awaitAnswer } from "../reopening/prompt";
import { prepareErrands } from "../sandbox/errands";
import { askPerson, deny, PASS, withContext, type Verdict } from "../verdict";
import { judgeWrites, logDenial } from "../writes/file-gate";
import { questionAboutLosses, questionAboutPicks } from "./losses";
import { obsidianQuestion, obsidianWrites } from "./obsidian-cli";
import { openCommand, preparePace, type CallStart } from "./open-command";
import { changesInstall, isHarmless, runsEntry, submitsPlan } from "./pace-commands";
import type { ShellCommand } from "./command";
import { questionAboutChecks, runsApprovedChecks } from "./verify-command";

/** It may be in quotes, for a shell that the command starts. */
const DETACHES = /[^&>|<]&(?![&>])|\b(?:setsid|Start-Process|Start-Job)\b/i;

export async function beforeCommand(call: Call, { id, command, dialect, mayRunOn }: ShellCommand): Promise<Verdict> {
  const { cwd, env } = call;
  const { lossesOf, shellEffects } = await import("../../store/repository/shell-effects");
  const effects = shellEffects({ command, dialect, cwd, home: homeOf(env), env });
  const start: CallStart = { id, lasts: mayRunOn ? "session" : "turn", detaches: DETACHES.test(command) };
  return beforeEffects(call, start, effects, lossesOf(effects.commands));
}

/** For any call whose effects have been read as a command's are. */
export async function beforeEffects(
  call: Call,
  start: CallStart,
  effects: ShellEffects,
  losses: Loss[] = [],
): Promise<Verdict> {
  const { cwd, agent } = call;
  const { commands, lone } = effects;

  const named = [...effects.writes, ...obsidianWrites(call, commands)];
  const writes = named.map((write) => ({ ...write, path: landing(call, write) }));
  const files = [...new Set(writes.flatMap(({ path, folder }) => (folder ? [] : [path])))];
  if (files.length > 0) call.askGitAbout(files);
  const unnamed = effects.unnamed.map((write) => ({ ...write, path: realPath(write.path) }));
  const verdict = await judgeWrites(call, [...writes, ...unnamed]);
  if (verdict.decision === "deny") return verdict;
  if (commands.some((simple) => runsEntry(call, simple))) {
    const reason = "PACE: Only the agent's client and the plugin run the bridge's entries. Use the `pace` command.";
    return logDenial(call, deny(reason), cwd);
  }
  // Before anything that reads the store: this is asked even when that is broken.
  if (commands.some(changesInstall)) {
    return verdict.reopens
      ? deny("PACE: Run this apart from the edit of a closed change's file.")
      : askPerson(agent, "This changes the hooks that enforce PACE. Allow it only if you asked for it.");
  }
  const forbidden = await denyForbiddenCommand(call, commands);
  if (forbidden) return logDenial(call, forbidden, cwd);
  if (commands.some(submitsPlan)) {
    ifWritable(() => call.transitions.expectPlan({ fromSubagent: call.caller.subagent !== undefined }));
  }
  const other =
    obsidianQuestion(commands) ??
    questionAboutChecks(call, commands) ??
    questionAboutLosses(call, losses) ??
    questionAboutPicks(call, commands);
  const question = [verdict.reopens && verdict.reason, other].filter(Boolean).join("\n");
  const uncounted = await prepareErrands(call, effects);
  if (uncounted) return uncounted;
  preparePace(call, effects);
  if (lone && !question && isHarmless(call, lone)) return { decision: "allow" };

  const opened = openCommand(call, start, effects, files);
  if (opened?.decision === "deny") return opened;
  awaitAnswer(call, start.id, verdict, files);
  if (question) return askPerson(agent, question);
  return lone && (await runsApprovedChecks(call, lone))
    ? { decision: "allow" }
    : withContext(opened ?? PASS, verdict.context);
}

/** Removing a link in a repository leaves its target alone. A link among the person's settings stands for its target. */
function landing({ env, configFolder }: Call, { path, how, folder }: Write): string {
  const real = realPath(path);
  if (how !== "remove" || folder || real === path) return real;
  const link = join(realPath(dirname(path)), basename(path));
  const inRepository = treeOf({ home: homeOf(env) }, dirname(link), undefined) !== undefined;
  return inRepository && within(configFolder, link, PLATFORM) === undefined ? link : real;
}

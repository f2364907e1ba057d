// The gate, for one file: guards, then what is free, then the phase of the session's change.
import { existsSync } from "node:fs";
import { reviewInvitation, wordingFor } from "../../actions/wording";
import { logTicks } from "../../actions/work/log-ticks";
import { readBoard } from "../../protocol/artifacts/board";
import { hasRunnableBlock, runsMore } from "../../protocol/markdown/runnable";
import { denialText } from "../../protocol/messages/denial";
import { doors, type Wording } from "../../protocol/messages/next-step";
import { isSource } from "../../protocol/plan/scope";
import type { Attempt, Target } from "../../protocol/rules/attempt";
import { allowsCode, type CodeAccess } from "../../protocol/rules/gate";
import { guard } from "../../protocol/rules/guards";
import { QUICK_LIMIT_TEXT } from "../../protocol/rules/leave";
import { dropsFromSpec, keepRules } from "../../protocol/rules/never/loosening";
import { awaitsApproval } from "../../protocol/rules/phase";
import { textAfter, type Write } from "../../protocol/write";
import { tempFolder } from "../../runtime/runtime";
import { ifWritable, isFile, readOrEmpty } from "../../store/files/disk";
import { awayNotice } from "../../store/projects/artifacts";
import { requireVault } from "../../store/projects/places";
import type { Site } from "../../store/projects/project";
import { loadRules } from "../../store/projects/rules";
import { isNamedLikeArtifact, isNote, isProsePath, ownTarget, projectTarget } from "../../store/projects/targets";
import { isOnDefaultBranch } from "../../store/repository/branches";
import { isConflicted } from "../../store/repository/conflicts";
import { firstHint } from "../../store/sessions/hints";
import type { Call } from "../call";
import { denyForbiddenWrite } from "../rules/judge";
import { deny, PASS, type Verdict } from "../verdict";
import { projectSettingsTarget, userSettingsTarget } from "./agent-settings";
import { withinLimits } from "./size-limits";

/** `write.path` is a real path. */
export async function judgeWrite(call: Call, write: Write): Promise<Verdict> {
  const { path } = write;
  const own = ownTarget(call.places, write, call.startedIn) ?? userSettingsTarget(call, path);
  const ownDenial = own && guard(attemptOn(write, own), "person");
  if (ownDenial) return deny(`PACE: ${ownDenial}`);
  const { vault } = call.places;
  if (vault !== undefined && path.startsWith(vault)) requireVault(call.places);
  const forbidden = denyForbiddenWrite(call, write);
  if (forbidden) return forbidden;
  if (own || write.folder) return PASS;

  if (isNote(call.places, path)) return judgeNote(call, write);
  if (isProsePath(path) && !isNamedLikeArtifact(path)) return PASS;

  const found = call.findFile(path);
  if (found?.activation === "hint" && isSource(path)) return hintOnce(call);
  if (found?.activation !== "on") return PASS;

  const { site } = found;
  const attempt = attemptOn(write, projectSettingsTarget(call, site, path) ?? projectTarget(site, path));
  const denial = guard(attempt, call.settings.approval) ?? keepRules(attempt, () => loadRules(site.project));
  if (denial) return { decision: "deny", reason: `PACE: ${denial}`, about: { project: site.project } };
  return attempt.target.kind === "artifact" ? judgeArtifact(call, site, attempt) : judgeFile(call, site, write);
}

function attemptOn(write: Write, target: Target): Attempt {
  const read = target.kind !== "ours" && target.kind !== "other";
  const before = read && isFile(write.path) ? readOrEmpty(write.path) : undefined;
  return { write, target, before, after: read ? textAfter(write, before) : undefined };
}

function judgeNote(call: Call, write: Write): Verdict {
  const harmless = write.text !== undefined && !hasRunnableBlock(write.text);
  return { decision: harmless && !existsSync(write.path) && call.active() ? "allow" : "pass" };
}

function judgeArtifact(call: Call, { project }: Site, { target, before = "", after }: Attempt): Verdict {
  const away = awayNotice(project)?.message;
  if (away) return { decision: "deny", reason: `PACE: ${away}`, about: { project } };
  if (after === undefined) return PASS;
  const own = call.here()?.site.project;
  if (own?.name !== project.name) return PASS;
  if (target.kind === "artifact" && target.name === "task.md") {
    const earlier = new Set(readBoard(before, "").changes.map((change) => JSON.stringify(change)));
    const edited = readBoard(after, "").changes.filter((change) => !earlier.has(JSON.stringify(change)));
    ifWritable(() => logTicks(own, before, edited));
    const [first] = edited;
    if (first && !edited.some(({ id }) => id === call.session.changes?.[own.name]))
      ifWritable(() => call.transitions.join(own.name, first.id));
  }
  const loosensSpec = target.kind === "artifact" && target.name === "spec.md" && dropsFromSpec(before, after);
  return { decision: runsMore(before, after) || loosensSpec ? "pass" : "allow" };
}

async function judgeFile(call: Call, site: Site, write: Write): Promise<Verdict> {
  const { path, unnamed } = write;
  const file = call.codeName(site, path);
  if (file === undefined) return PASS;
  const gateState = call.gateState(site.project);
  const access = withinLimits(call, site, file, write);
  if ((access.open && access.under === gateState.bound) || call.ignores(path)) return PASS;
  if (!access.open) {
    // Which files an approved change may write cannot be judged without their names. They are recorded afterwards.
    const isExcused = unnamed ? "state" in access && allowsCode(access.state) : isConflicted(path);
    if (isExcused) return PASS;
    const question = access.why === "unbound" && !unnamed ? await reopenQuestion(call, site, file) : undefined;
    return question ?? denyCode(call, site, file, access, !unnamed && !isSource(file) && !existsSync(path));
  }
  const { under } = access;
  if (under) ifWritable(() => call.transitions.join(site.project.name, under.change.id));
  return PASS;
}

/** On a default branch a closed change stays closed. */
async function reopenQuestion(call: Call, site: Site, file: string): Promise<Verdict | undefined> {
  const gateState = call.gateState(site.project);
  const { planMode, teammate } = call.caller;
  if (gateState.leave || planMode || teammate === "advised" || isOnDefaultBranch(site.checkout)) return undefined;
  return (await import("../reopening/ask")).askToReopen(call, site, file, wordingOf(call, site).pace);
}

function wordingOf(call: Call, site: Site): Wording {
  const { planMode, shell } = call.caller;
  const onPath = shell === "powershell" || (call.session.onPath ?? false);
  const away = call.here()?.site.checkout === site.checkout ? undefined : site.checkout;
  return { ...wordingFor(site, call.wording, call.gateState(site.project), onPath), planMode, shell, away };
}

async function denyCode(
  call: Call,
  site: Site,
  file: string,
  access: CodeAccess & { open: false },
  mayBeScratch: boolean,
): Promise<Verdict> {
  const { entry, hasArtifacts } = site.project;
  const project =
    entry && hasArtifacts
      ? site.project
      : await (await import("../../actions/projects/adopt")).adopt(site.project, true);
  const gateState = call.gateState(site.project);
  const first = !call.session.said?.includes("denial") && (ifWritable(() => call.transitions.hint("denial")) ?? true);
  const scratch = mayBeScratch ? tempFolder() : undefined;
  const over = gateState.leave === "quick" ? `PACE: A quick fix ends at ${QUICK_LIMIT_TEXT}.\n` : "";
  const reason =
    over + denialText(access, gateState, file, { ...wordingOf(call, site), scratch }, first || over !== "");
  if (call.caller.teammate === "advised") return { decision: "pass", context: reason };

  const waiting = [gateState.bound ?? gateState.changes].flat().find(awaitsApproval)?.change.id;
  return {
    decision: "deny",
    reason,
    about: { project, change: gateState.bound?.change.id },
    message: waiting ? reviewInvitation(project, waiting) : smallWorkNotice(call, access),
  };
}

/** For the person only: the model is not to ask for these in place of a plan. */
function smallWorkNotice({ agent, caller }: Call, access: CodeAccess & { open: false }): string | undefined {
  const applies = agent.can.type && caller.attended && !caller.planMode && access.why === "unbound";
  return applies
    ? "PACE: Code needs a plan. For a typo, type /pace quick REQUEST; to debug, /pace explore."
    : undefined;
}

function hintOnce(call: Call): Verdict {
  if (!firstHint(call.places, call.id ?? "unknown")) return PASS;
  const when = call.settings.activation === "auto" ? "It comes on at the third source file. " : "";
  return {
    decision: "pass",
    context: `PACE is off here. ${when}For planned work, the person can switch it on ${doors(call.agent.can, "enable")}.`,
  };
}

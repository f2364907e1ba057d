// What the model is told when the gate is closed for a file: why, and how to open it.
import { currentTask, describeFault } from "../plan/change";
import type { CodeAccess, GateState } from "../rules/gate";
import { awaitsApproval, isUnplanned, type StagedChange } from "../rules/phase";
import { clip } from "../words";
import { idAndTitle, planStep, unboundStep, waitStep, type Wording } from "./next-step";

const DENIAL_LIMIT = 699;
const FIRST_DENIAL_LIMIT = 1199;

export function planFormat({ pace, shell }: Pick<Wording, "pace" | "shell">): string {
  const plan = "# Title\nWhy, and how.\n- [ ] A task\n```pace-files\nsrc/area/**\n```\n```pace-verify\nnpm test\n```";
  const command =
    shell === "powershell" ? `@'\n${plan}\n'@ | ${pace} new` : `${pace} new <<'PACE_PLAN'\n${plan}\nPACE_PLAN`;
  return `${command}\nFor a small fix, add --hotfix: a title is enough.`;
}

/** `first` is the session's first denial, which has room to show the plan format. */
export function denialText(
  access: CodeAccess & { open: false },
  gateState: GateState,
  file: string,
  wording: Wording,
  first: boolean,
): string {
  const scratch = wording.scratch ? ` A scratch file is free in ${wording.scratch}.` : "";
  const away = wording.away
    ? ` It is in ${wording.away}, not where this session works: what follows is about that, and \`pace\` must run there.`
    : "";
  const lead = `PACE: ${file.length > 80 ? `…${file.slice(-79)}` : file} is code, and the gate is closed for it.${scratch}${away}`;
  const mayJoin = access.why === "unbound" && access.elsewhere && access.elsewhere.takenIn === undefined;
  if (access.why === "unbound" && !mayJoin && first && !wording.planMode) {
    const step = closedStep(access, gateState, wording);
    return clip(`${lead} ${step}\n${planFormat(wording)}`, FIRST_DENIAL_LIMIT);
  }
  const text = `${lead} ${closedStep(access, gateState, wording)}`;
  const more = ` (\`${wording.pace} status\` shows the rest.)`;
  return text.length > DENIAL_LIMIT ? clip(text, DENIAL_LIMIT - more.length) + more : text;
}

function closedStep(access: CodeAccess & { open: false }, gateState: GateState, wording: Wording): string {
  if (access.why === "fault") return describeFault(access.fault);
  if (wording.planMode) {
    return `Finish the plan and call ${wording.planMode.exitTool}: the person's acceptance opens the gate.`;
  }
  if (access.why === "unbound") {
    const { elsewhere } = access;
    if (!elsewhere) return unboundStep(gateState, wording);
    return elsewhere.takenIn === undefined
      ? joinStep(elsewhere, wording)
      : `${idAndTitle(elsewhere)} belongs to ${elsewhere.takenIn}, and its approval does not cover this checkout. ${unboundStep(gateState, wording)}`;
  }
  const { change } = access.state;
  if (access.why === "drift") {
    return `It is outside the scope of ${change.id}, and scope is strict. Add it to pace-files with \`${wording.pace} revise\`.`;
  }
  if (access.why === "large-hotfix") {
    return `${change.id} has grown too large for a hotfix, and scope is strict. Plan the rest with \`${wording.pace} new\`.`;
  }
  if (access.why === "order" && gateState.bound) {
    const own = gateState.bound.change.id;
    return `It belongs to ${idAndTitle(access.state)}, which waits for ${access.state.wait?.on}. Finish and close ${own} first; if that needs this file, add it to pace-files with \`${wording.pace} revise\`.`;
  }
  if (access.state.wait && !awaitsApproval(access.state)) return waitStep(access.state, gateState, wording);
  const step = planStep(access.state, wording);
  if (step !== undefined) return step;
  if (isUnplanned(access.state.record))
    return `${change.id} was written with no plan, so it takes no more code. Submit a plan with \`${wording.pace} new\`.`;
  const last = change.tasks.at(-1)?.id ?? "T-NNN";
  return `${change.id} has no open task, so only its own files may change. If this is part of it, run \`${wording.pace} task start ${last}\`; other work needs \`${wording.pace} new\`.`;
}

function joinStep(state: StagedChange, { pace }: Wording): string {
  const { change, checkouts } = state;
  const task = currentTask(change)?.id ?? "T-NNN";
  return `${idAndTitle(state)} lists it, but belongs to another checkout. If this is that change's work, join it with \`${pace} task start ${task}\`; other work needs its own plan, with \`${pace} new\`. Its checkout is ${checkouts[0] ?? ""}.`;
}

// An agent's own plan dialog: while it is up, and once it is accepted.
import { setTimeout as sleep } from "node:timers/promises";
import { adopt } from "../../actions/projects/adopt";
import { acceptPlan } from "../../actions/plans/plan-dialog";
import { statusOf } from "../../actions/reading/status";
import { reviewInvitation } from "../../actions/wording";
import { commentList } from "../../protocol/messages/review";
import { planKey } from "../../protocol/messages/whole-plan";
import { taskRange } from "../../protocol/plan/change";
import { PLAN_LIMIT_BYTES } from "../../protocol/plan/submission";
import type { Door } from "../../protocol/schemas/answer";
import type { Dialog } from "../../protocol/schemas/events";
import { runtime } from "../../runtime/runtime";
import { refreshed, type Site } from "../../store/projects/project";
import { allDialogs, readDialog, removeDialog, writeDialog } from "../../store/sessions/dialogs";
import { isRunning } from "../../store/sessions/processes";
import { readSession } from "../../store/sessions/sessions";
import type { Call } from "../call";
import { throttledDeviceSync, syncDevices } from "../devices/sync";
import { takeNews } from "../turns/news";
import { POLL_MS } from "../turns/waiter";
import { PASS, tell, type Verdict } from "../verdict";

export type DialogAnswer = { approved: true } | { approved: false; reason: string };

/** Puts the plan in Obsidian's inbox, and waits. Undefined if the dialog was answered elsewhere, or not at all. */
export async function planShown(
  call: Call,
  { text, planFile, turn }: { text: string; planFile: string; turn?: string },
): Promise<DialogAnswer | undefined> {
  const { id: session, places, startedIn } = call;
  const site = call.active();
  if (!site || !session || Buffer.byteLength(text) > PLAN_LIMIT_BYTES || !call.reachesPerson) return undefined;

  const project = await adopt(site.project, places.vault !== undefined);
  call.transitions.showPlanDialog(project.name, planFile);
  writeDialog(project, { session, at: Date.now(), pid: runtime().pid, text, turn, checkout: site.checkout, startedIn });

  const sync = throttledDeviceSync(call);
  await sync();
  for (const client = runtime().ppid; places.vault !== undefined && isRunning(client); await sleep(POLL_MS)) {
    await sync();
    const dialog = readDialog(project, session);
    if (dialog?.pid !== runtime().pid || dialog.carried) return undefined;
    if (!dialog.answer) continue;
    call.transitions.answerPlanDialog();
    if (dialog.answer.approved) return { approved: true };
    const reason = `The person requested changes to the plan in Obsidian:\n${commentList(dialog.answer.comments)}`;
    return { approved: false, reason };
  }
}

/** The door by which a person approved a plan, or why none did. */
interface Way {
  door?: Door;
  why?: string;
}

/** The next session starts at once. */
const CARRY_MS = 60_000;

export interface AcceptedPlan {
  text: string;
  /** A file whose hook could have answered in the person's place. `wasShown` is whether `planShown` ran for it. */
  rivalHook: (roots: string[], wasShown: boolean) => string | undefined;
}

export async function planAccepted(call: Call, accepted: AcceptedPlan): Promise<Verdict> {
  const site = call.active();
  if (!site || !call.id) return PASS;
  const dialog = readDialog(site.project, call.id);
  return makeChange(call, site, accepted.text, dialog, doorOf(call, site, dialog, accepted));
}

/**
 * A session's context is cleared in the turn of its dialog, and with that still up: the person has accepted the plan by
 * the option that clears it. A clearing that they type is a turn of its own.
 */
export function contextCleared(call: Call, turn: string | undefined): void {
  const project = call.sessionProject();
  const dialog = project && call.id ? readDialog(project, call.id) : undefined;
  if (!project || !dialog || dialog.answer || dialog.turn !== turn) return;
  // A client that names no turns leaves one sign: the hook at the dialog, which a refusal by Esc ends.
  if (turn === undefined && !isRunning(dialog.pid)) return;
  writeDialog(project, { ...dialog, carried: { client: runtime().ppid, at: Date.now() } });
}

/** The session that follows such a clearing takes the plan on. */
export async function planCarriedOver(call: Call, { rivalHook }: Pick<AcceptedPlan, "rivalHook">): Promise<Verdict> {
  const site = call.active();
  const isOurs = ({ carried }: Dialog): boolean =>
    carried?.client === runtime().ppid && Date.now() - carried.at < CARRY_MS;
  const dialog = site && allDialogs(site.project).find(isOurs);
  if (!site || !dialog) return PASS;

  const { planFile, changes } = readSession(call.places, dialog.session);
  const earlier = changes?.[site.project.name];
  if (earlier) call.transitions.join(site.project.name, earlier);
  // The dialog lets the person edit the plan's file, but so could anything else.
  const text = (planFile && call.read(planFile).trim()) || dialog.text.trim();
  const way =
    text === dialog.text.trim()
      ? doorOf(call, site, dialog, { text, rivalHook })
      : { why: "Its file is not the text that the dialog opened with." };
  return makeChange(call, site, text, dialog, way);
}

async function makeChange(
  call: Call,
  site: Site,
  text: string,
  dialog: Dialog | undefined,
  { door, why }: Way,
): Promise<Verdict> {
  const { id: session = "", startedIn } = call;
  const approval = door && { door, device: dialog?.answer?.device, comments: dialog?.answer?.comments };
  removeDialog(site.project, dialog?.session ?? session);
  const { id, plan, notice } = await acceptPlan(site, text, { session, startedIn }, approval);
  call.transitions.acceptPlanDialog({ approved: door !== undefined });
  await syncDevices(call);

  const present = refreshed(site);
  const made = `PACE: The plan is now ${id} (${taskRange(plan.tasks.map((task) => task.id))}).`;
  const dropped = notice ? `\n${notice}` : "";
  const { next, bound } = statusOf(present, session);
  if (bound) call.transitions.learnPlan(planKey(id, bound.change));
  if (door) return tell(`${made} ${takeNews(call.afresh()) ?? next}${dropped}`);
  return tell(
    `${made} ${why} ${next}${dropped}`,
    `${made} ${why} ${reviewInvitation(present.project, id) ?? ""}`.trimEnd(),
  );
}

function doorOf(call: Call, site: Site, dialog: Dialog | undefined, plan: AcceptedPlan): Way {
  if (dialog?.answer?.approved) {
    return dialog.text.trim() === plan.text.trim()
      ? { door: "obsidian" }
      : { why: "It is not the text that was approved in Obsidian." };
  }
  if (!call.caller.attended || call.caller.subagent !== undefined) return { why: "No person was at the dialog." };
  const rival = plan.rivalHook([call.startedIn, site.checkout, site.project.root], dialog !== undefined);
  return rival ? { why: `A hook in ${rival} could have answered the dialog.` } : { door: "plan-dialog" };
}

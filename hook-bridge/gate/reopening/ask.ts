// A write in the scope of a change that is closed on this branch and not yet merged: the person is asked whether to reopen it.
import { reviewInvitation } from "../../actions/wording";
import { catchUpIfAble } from "../../actions/work/catch-up";
import { isListed } from "../../protocol/plan/scope";
import { unlessRefused } from "../../protocol/refusal";
import type { ClosedChange } from "../../protocol/schemas/closed-change";
import type { ReopenQuestion } from "../../protocol/schemas/reopening";
import { visibleText } from "../../protocol/visible-text";
import { clip } from "../../protocol/words";
import { unmergedOnBranch } from "../../store/changes/branch/on-branch";
import { keepQuestion } from "../../store/changes/branch/reopen-questions";
import { ifWritable, PLATFORM } from "../../store/files/disk";
import type { Site } from "../../store/projects/project";
import type { Call } from "../call";
import type { Verdict } from "../verdict";
import { requestOf } from "./request";

/** The change that a call has asked about. Its other files must be in the same one, since one answer reopens one change. */
const askedAbout = new WeakMap<Call, { checkout: string; changes: ClosedChange[] }>();

/** Undefined if no such change has the file. `pace` is how the model calls the command. */
export async function askToReopen(call: Call, site: Site, file: string, pace: string): Promise<Verdict | undefined> {
  const { project, checkout } = site;
  const { id: session, agent, caller } = call;
  const closed = session === undefined ? undefined : changeFor(call, site, file);
  if (!closed || session === undefined) return undefined;
  const { id, closedAt, plan } = closed;
  const question: ReopenQuestion = { change: id, closedAt, session, at: Date.now(), file, request: requestOf(call) };
  const named = `${id} "${clip(plan.title, 60)}"`;

  if (await isAnsweredByPerson(call, site)) {
    // What has happened since it was closed is not this call's doing.
    catchUpIfAble(project);
    const comment = question.request && `\nIt keeps this as your comment: ${question.request}`;
    const reason = `PACE: Reopen ${named}? It is closed and not yet merged, and ${file} is in its scope. Yes lets the agent go on under its approved plan.${comment ?? ""}`;
    return { decision: "ask", reason: visibleText(reason), reopens: { ...question, checkout, stamps: {} } };
  }
  ifWritable(() => keepQuestion(project, question));
  const typed = agent.can.type && caller.attended && `To reopen it, type /pace changes ${id} TEXT.`;
  return {
    decision: "deny",
    reason: `PACE: ${file} is in the scope of ${named}, which is closed. Only the person can reopen it. If this is more of that work, say so and end your turn; other work needs a plan, with \`${pace} new\`.`,
    message: [`PACE: The agent wants to edit ${file}, of the closed ${id}.`, typed, reviewInvitation(project, id)]
      .filter(Boolean)
      .join(" "),
    about: { project, change: id },
  };
}

export async function isAnsweredByPerson(call: Call, { project, checkout }: Site): Promise<boolean> {
  const { attended, promptsPerson } = call.caller;
  const roots = [call.startedIn, checkout, project.root];
  return attended && !call.teammate && ((await promptsPerson?.(call, roots)) ?? false);
}

/** The latest that wrote the file, or else the latest that lists it. A quick fix had no plan to go on under. */
function changeFor(call: Call, { project, checkout }: Site, file: string): ClosedChange | undefined {
  const known = askedAbout.get(call);
  if (known && known.checkout !== checkout) return undefined;
  // Where the branch cannot be read, the write is denied as any other.
  const changes =
    known?.changes ?? unlessRefused(() => unmergedOnBranch(project, checkout))?.map(({ closed }) => closed) ?? [];
  const approved = changes.filter(
    ({ record: { receipt } }) => receipt?.root === project.root && receipt.door !== "quick",
  );
  const found =
    approved.find(({ work }) => work.files.some(({ path }) => path === file)) ??
    approved.find(({ plan }) => isListed(plan.scope, file, PLATFORM));
  if (found) askedAbout.set(call, { checkout, changes: [found] });
  return found;
}

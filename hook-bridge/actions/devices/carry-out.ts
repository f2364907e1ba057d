// Leads an answer that has been checked to the action that Obsidian's own button calls.
import type { DeviceRequest, Statement } from "../../protocol/devices/notes";
import { samePlan } from "../../protocol/plan/meaning";
import type { Project } from "../../store/projects/project";
import { reject, requestChanges } from "../answers/plan";
import { answerTask, sendBack } from "../answers/work";
import { approve } from "../answers/approve";
import { answerAsk } from "../answers/asks";
import { closeChange } from "../close";
import { answerDialog, dialogViews } from "../plans/plan-dialog";
import { signOff } from "../work/sign-off";

export async function carryOut(
  project: Project,
  request: DeviceRequest,
  answer: Statement,
  device: string,
): Promise<unknown> {
  const { verdict, comments, reason = "", task = "" } = answer;
  const { change: id, plan: shown } = request;
  if (request.reason === "dialog") {
    const text = dialogViews(project).find(({ session, plan }) => session === id && samePlan(plan, shown))?.text ?? "";
    return answerDialog(project, id, text, { approved: verdict === "approve", comments, device });
  }
  const said = { id, door: "obsidian", device, comments, reason } as const;
  switch (verdict) {
    case "approve":
      return approve(project, { ...said, shown });
    case "request-changes":
      return requestChanges(project, { ...said, shown });
    case "reject":
      return reject(project, { ...said, shown });
    case "send-back":
      return sendBack(project, said);
    case "answer":
      return answerAsk(project, id, request.ask?.id ?? "", { kind: "answers", answers: answer.answers ?? [] });
    case "unblock":
      return answerTask(project, { ...said, task });
    case "accept":
      return signOff(project, said);
    case "close":
      await signOff(project, said);
      return closeChange(project, { id });
    case "start":
      throw new Error("A hook starts no agent. The plugin's host takes these requests.");
  }
}

import type { VNode } from "preact";
import { unansweredComments } from "../../hook-bridge/protocol/rules/answers";
import { fittingAnswers } from "../../hook-bridge/protocol/rules/fitting-answers";
import { canClose } from "../../hook-bridge/protocol/rules/phase";
import { resubmittedUnchanged, standingAnswers, standingComments } from "../../hook-bridge/protocol/rules/review";
import { isLeftUnfinished } from "../../hook-bridge/protocol/views/needs";
import { titleOf, type ChangeView, type ProjectView } from "../../hook-bridge/protocol/views/project";
import type { Control } from "../control";
import { approveTogether, waitingPlans } from "../control-center/order/approve-together";
import { TEXT as ORDER_TEXT } from "../control-center/order/strings";
import { NoSessionBanner } from "../starting/carry-on";
import { answerBlocked, BlockedTasks } from "../ui/blocked-task";
import { Banner, Button, type Tone } from "../ui/components";
import { Comment } from "./comments/comment";
import { EVIDENCE, TEXT } from "./strings";

interface Props {
  control: Control;
  project: ProjectView;
  state: ChangeView;
}

/** What a live change is waiting for. */
export function Standing({ control, project, state }: Props): VNode {
  const { change, wait } = state;
  const plans = waitingPlans(project);
  const isAmongPlans = project.on && plans.length > 1 && plans.some((plan) => plan.change.id === change.id);
  const [tone, text] = standingOf(state) ?? [];
  return (
    <div role="status">
      {!project.on && <Banner tone="info" text={TEXT.off} />}
      {project.on && project.pausedUntil !== undefined && <Banner tone="warning" text={TEXT.paused} />}
      {isLeftUnfinished(state, project.sessions) && <Banner tone="warning" text={TEXT.gaveUp} />}
      {wait?.why === "live" && <Banner tone="info" text={ORDER_TEXT.waits(titleOf(project, wait.on))} />}
      {isAmongPlans && (
        <Button class="pace-order-together" onClick={() => approveTogether(control, project)}>
          {ORDER_TEXT.approveTogether}
        </Button>
      )}
      {tone && text && (
        <Banner tone={tone} text={text}>
          {standingComments(state).map((comment) => (
            <Comment comment={comment} quoting />
          ))}
        </Banner>
      )}
      <NoSessionBanner control={control} project={project} state={state} />
      {fittingAnswers({ state }).includes("unblock") && (
        <BlockedTasks tasks={change.tasks} answer={(task) => answerBlocked(control, project.name, change.id, task)} />
      )}
    </div>
  );
}

function standingOf(state: ChangeView): [Tone, string] | undefined {
  const { change, record, phase, evidence } = state;
  const standing = standingAnswers(state).at(-1);
  if (standing) return ["info", standing.kind === "revoked" ? TEXT.revoked : TEXT.sent];
  if (resubmittedUnchanged(state)) return ["warning", TEXT.unchanged];
  if (phase === "pending" && record.receipt) return ["info", TEXT.moved(record.receipt.root)];
  if (phase === "pending") return change.markers.approved ? ["info", TEXT.markerOnly] : undefined;
  if (phase === "stale") return ["warning", TEXT.stale];
  if (phase === "on-hold") return change.index === "/" ? undefined : ["warning", TEXT.held];
  const unanswered = unansweredComments(record).length;
  if (unanswered > 0) return ["info", TEXT.sentBack(unanswered)];
  if (phase === "executing") return undefined;
  if (state.signOffDue && evidence === "passed") return ["info", TEXT.signOffDue];
  if (evidence === "none" && canClose(state)) return ["success", TEXT.readyToClose];
  if (evidence === "waived") return ["warning", EVIDENCE.waived];
  return [phase === "verified" ? "success" : evidence === "failed" ? "error" : "info", EVIDENCE[evidence]];
}

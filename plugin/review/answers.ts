// What a person can say to a change. The review's buttons and the command palette both offer this list.
import type { AnswerName } from "../../hook-bridge/protocol/rules/fitting-answers";
import { earlierReason } from "../../hook-bridge/protocol/rules/evidence";
import type { ReviewComment } from "../../hook-bridge/protocol/schemas/answer";
import type { Host } from "../host";
import { answersFor, type Reviewed } from "./reviewed";
import { TEXT } from "./strings";

export interface AnswerChoice {
  label: string;
  command: string;
  /** What will happen, for the confirmation. */
  text: string;
  primary?: boolean;
  /** It takes something away, so it stands apart and is confirmed first. */
  destructive?: boolean;
  needs?: "reason" | "comments";
  /** What stands in the field for the reason at first. */
  offeredReason?: (reviewed: Reviewed) => string | undefined;
  /** It is given only with the plan in sight. */
  aboutPlan?: boolean;
  /** Unsent comments do not go with it. */
  leavesComments?: boolean;
  /** It is about the files and results on screen, and not only the plan. */
  acceptsWork?: boolean;
  /** The next move is then an agent's. */
  givesWork?: boolean;
  /** `reviewed` is what was on screen when the person answered. */
  give: (host: Host, reviewed: Reviewed, said: { reason: string; comments: ReviewComment[] }) => Promise<unknown>;
}

const projectAndId = ({ target }: Reviewed): [string, string] => [
  target.project,
  target.change ?? target.session ?? "",
];

const reject: AnswerChoice["give"] = (host, reviewed, { reason, comments }) =>
  host.reject(...projectAndId(reviewed), reason, comments, reviewed.plan);

/** A blocked task is answered beside its question. */
export const ANSWERS = {
  approve: {
    label: TEXT.approve,
    command: TEXT.approveCommand,
    text: TEXT.approveText,
    givesWork: true,
    primary: true,
    aboutPlan: true,
    give: (host, reviewed, { comments }) =>
      reviewed.dialog
        ? host.answerDialog(...projectAndId(reviewed), reviewed.dialog.text, { approved: true, comments })
        : host.approve(...projectAndId(reviewed), reviewed.plan, comments),
  },
  "request-changes": {
    label: TEXT.requestChanges,
    command: TEXT.requestChanges,
    text: TEXT.requestText,
    givesWork: true,
    needs: "comments",
    aboutPlan: true,
    give: (host, reviewed, { comments }) =>
      reviewed.dialog
        ? host.answerDialog(...projectAndId(reviewed), reviewed.dialog.text, { approved: false, comments })
        : host.requestChanges(...projectAndId(reviewed), reviewed.plan, comments),
  },
  "sign-off": {
    label: TEXT.signOff,
    command: TEXT.signOffCommand,
    text: TEXT.signOffText,
    primary: true,
    acceptsWork: true,
    give: (host, reviewed, { comments }) => host.signOff(...projectAndId(reviewed), undefined, comments),
  },
  accept: {
    label: TEXT.accept,
    command: TEXT.acceptCommand,
    text: TEXT.acceptText,
    primary: true,
    leavesComments: true,
    give: (host, reviewed) => host.signOff(...projectAndId(reviewed)),
  },
  waive: {
    label: TEXT.waive,
    command: TEXT.waiveCommand,
    text: TEXT.waiveText,
    needs: "reason",
    offeredReason: ({ state }) => (state ? earlierReason(state) : undefined),
    acceptsWork: true,
    give: (host, reviewed, { reason, comments }) => host.signOff(...projectAndId(reviewed), reason, comments),
  },
  "close-change": {
    label: TEXT.close,
    command: TEXT.closeCommand,
    text: TEXT.closeText,
    leavesComments: true,
    primary: true,
    give: (host, reviewed) => host.closeChange(...projectAndId(reviewed), {}),
  },
  "send-back": {
    label: TEXT.sendBack,
    command: TEXT.sendBackCommand,
    text: TEXT.sendBackText,
    givesWork: true,
    needs: "comments",
    give: (host, reviewed, { comments }) => host.sendBack(...projectAndId(reviewed), comments),
  },
  revoke: {
    label: TEXT.revoke,
    command: TEXT.revokeCommand,
    text: TEXT.revokeText,
    destructive: true,
    give: (host, reviewed, { comments }) => host.revoke(...projectAndId(reviewed), comments),
  },
  reject: {
    label: TEXT.reject,
    command: TEXT.rejectCommand,
    text: TEXT.rejectText,
    needs: "reason",
    destructive: true,
    give: reject,
  },
  abandon: {
    label: TEXT.abandon,
    command: TEXT.abandonCommand,
    text: TEXT.abandonText,
    needs: "reason",
    destructive: true,
    give: reject,
  },
} satisfies Record<Exclude<AnswerName, "unblock">, AnswerChoice>;

export function fittingChoices(reviewed: Reviewed): [string, AnswerChoice][] {
  return answersFor(reviewed).flatMap((name) => (name === "unblock" ? [] : [[name, ANSWERS[name]]]));
}

export function fits(answer: AnswerChoice, reviewed: Reviewed): boolean {
  return fittingChoices(reviewed).some(([, choice]) => choice === answer);
}

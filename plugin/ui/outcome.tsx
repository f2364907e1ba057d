// How a closed change ended.
import type { VNode } from "preact";
import { awaitsAcceptance, type ClosedChange, type Outcome } from "../../hook-bridge/protocol/schemas/closed-change";
import { translated } from "../language";
import { WORDS } from "../strings";
import { Badge, type Tone } from "./components";

const OUTCOME_NAMES = translated<Record<Outcome | "rejected" | "undone" | "flagged" | "accepted", string>>(
  {
    passed: "Passed",
    waived: WORDS.waived,
    "signed-off": "Signed off",
    marked: "Marked verified",
    unchecked: "Not checked",
    abandoned: "Abandoned",
    rejected: "Rejected",
    undone: "Undone",
    flagged: WORDS.flagged,
    accepted: "Flags accepted",
  },
  {
    passed: "已通过",
    waived: WORDS.waived,
    "signed-off": "已验收",
    marked: "标记为已验证",
    unchecked: "未检查",
    abandoned: "已放弃",
    rejected: "已否决",
    undone: "已撤销",
    flagged: WORDS.flagged,
    accepted: "已接受提示",
  },
);

const TONES: Partial<Record<Outcome, Tone>> = { passed: "success", "signed-off": "success", waived: "warning" };

/** A plan that the person turned down is filed as abandoned, and shown as what it was. */
export function outcomeName({ outcome, record }: ClosedChange): string {
  const rejected = outcome === "abandoned" && !record.receipt && record.answers?.at(-1)?.kind === "rejected";
  return OUTCOME_NAMES[rejected ? "rejected" : outcome];
}

export function remarkOn({ work, accepted, undone }: ClosedChange): string | undefined {
  if (undone) return OUTCOME_NAMES.undone;
  return work.flags.length === 0 ? undefined : OUTCOME_NAMES[accepted ? "accepted" : "flagged"];
}

export function OutcomeBadges({ closed }: { closed: ClosedChange }): VNode {
  const remark = remarkOn(closed);
  return (
    <>
      <Badge tone={TONES[closed.outcome]} text={outcomeName(closed)} />
      {remark && <Badge tone={awaitsAcceptance(closed) ? "warning" : undefined} text={remark} />}
    </>
  );
}

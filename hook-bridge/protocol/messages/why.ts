// What `pace why` prints.
import { dayOf } from "../dates";
import type { SentComment } from "../schemas/answer";
import type { ClosedChange } from "../schemas/closed-change";
import type { BranchState } from "../schemas/filing";
import { clip } from "../words";
import { branchText } from "./branch-words";
import { commentList } from "./review";

const LONGEST_REASONS = 2000;

/** A line's change. `closed` is undefined for a live one. */
export interface Explained extends Pick<ClosedChange, "id" | "plan" | "record"> {
  closed: ClosedChange | undefined;
  place: BranchState | undefined;
  tasks: string[];
  /** The place, among the change's answers, of the one that the line was written after. */
  answer: number | undefined;
}

export function whyText({ id, plan, record, closed, place, tasks, answer }: Explained): string {
  const { answers = [], summary } = record;
  const ending =
    closed && `${closed.outcome === "abandoned" ? "abandoned" : "closed"} ${dayOf(new Date(closed.closedAt))}`;
  const standing = [ending ?? "live", place && branchText(place, "en")].filter(Boolean).join("; ");
  const own = plan.tasks.filter((task) => tasks.includes(task.id));
  const said = (heading: string, comments: SentComment[]): string | false =>
    comments.length > 0 && `${heading}\n${commentList(comments.map((comment) => ({ ...comment, code: undefined })))}`;
  const others = answers.flatMap(({ comments }, index) => (index === answer ? [] : comments));
  return [
    [
      `${id} ${plan.title} (${standing})`,
      ...own.map((task) => `${task.id} ${task.title}\n${task.details}`.trimEnd()),
    ].join("\n"),
    said("The line was written after the person said:", answers[answer ?? -1]?.comments ?? []),
    plan.detail && `Why: ${clip(plan.detail, LONGEST_REASONS)}`,
    summary && `What was done: ${clip(summary, LONGEST_REASONS)}`,
    said("The person's comments on the change:", others),
    `\`pace show ${id}\` prints all of it.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

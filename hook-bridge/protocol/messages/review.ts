// What the model and the person are told about a review.
import type { Answer, ReviewComment, SentComment } from "../schemas/answer";
import { clip } from "../words";

/** A longer quote keeps both its ends, which show where it starts and stops. */
const QUOTE_END = 400;
const MOST_CODE_LINES = 20;

/** What the person did, and what that asks of the agent. */
const WORDS: Record<Answer["kind"], (id: string, answer: Answer) => [string, string?]> = {
  approved: (id, { comments }) => [`approved ${id}`, comments.length > 0 ? "Follow these notes:" : undefined],
  "changes-requested": (id) => [`requested changes to ${id}`, "Resubmit the whole plan with `pace revise`:"],
  rejected: (id) => [`rejected ${id}`, "It is filed. Do not submit it again."],
  revoked: (id) => [`revoked the approval of ${id}`, "It is withdrawn: write no more code for it."],
  "sent-back": (id, { door }) => [
    `${door === "prompt" ? "reopened" : "sent back"} ${id}`,
    "Deal with each comment under its plan, and answer it with `pace reply N TEXT`:",
  ],
  undone: (id) => [`has undone work of ${id}`, "Read the files again, and do not redo it unless asked."],
  redone: (id) => [`has redone work of ${id} that they had undone`, "Read the files again."],
  "signed-off": (id) => [`signed off ${id}`],
  unblocked: (id, { task }) => [`answered blocked task ${task} of ${id}`, "It is open again."],
};

const REASON_LABELS: Partial<Record<Answer["kind"], string>> = { undone: "", redone: "", unblocked: "Answer: " };

/** An answer under its own name, with its reason and comments. As history, it asks nothing. */
export function answerText(id: string, answer: Answer, { asHistory } = { asHistory: false }): string {
  const { kind, reason, comments } = answer;
  const [did, asks] = WORDS[kind](id, answer);
  const headline = [`The person ${did}.`, !asHistory && asks, reason && `${REASON_LABELS[kind] ?? "Reason: "}${reason}`]
    .filter(Boolean)
    .join(" ");
  return comments.length > 0 ? `${headline}\n${commentList(comments)}` : headline;
}

/** Comments on a plan dialog belong to no change yet, and are numbered as they come. */
export function commentList(comments: (ReviewComment & Partial<SentComment>)[]): string {
  return comments
    .flatMap((comment, index) => {
      const { number = index + 1, text, code, suggestion, reply } = comment;
      const place = placeOf(comment);
      return [
        `${number}. ${place && `On ${place}: `}${text}`,
        ...(code === undefined ? [] : quotedLines(code)),
        ...suggestionLines(suggestion),
        ...(reply ? [`   Reply: ${reply.text}`] : []),
      ];
    })
    .join("\n");
}

function placeOf({ task, quote, occurrence = 1, before, file, lines }: ReviewComment): string {
  if (file !== undefined) {
    const range = lines ? `:${lines.from}${lines.to > lines.from ? `-${lines.to}` : ""}` : "";
    return `${file}${range}${lines?.removed ? " (removed lines)" : ""}`;
  }
  const which = [occurrence > 1 && `occurrence ${occurrence}`, before?.trim() && `after "${quoteLine(before)}"`]
    .filter(Boolean)
    .join(", ");
  return [task, quote && `"${quoteLine(quote)}"`, quote && which && `(${which})`].filter(Boolean).join(" ");
}

function quoteLine(text: string): string {
  const characters = [...text.trim().replace(/\s+/g, " ")];
  if (characters.length > 2 * QUOTE_END) characters.splice(QUOTE_END, characters.length - 2 * QUOTE_END, " … ");
  return characters.join("");
}

function quotedLines(code: string): string[] {
  const lines = code.replace(/\r?\n$/, "").split(/\r?\n/);
  const shown = lines.length > MOST_CODE_LINES ? [...lines.slice(0, MOST_CODE_LINES), "…"] : lines;
  return shown.map((line) => `   > ${clip(line, 300)}`);
}

function suggestionLines(suggestion: string | undefined): string[] {
  if (suggestion === undefined) return [];
  if (suggestion === "") return ["   Suggested: delete these lines."];
  return ["   Suggested in their place:", ...suggestion.split(/\r?\n/).map((line) => `   + ${line}`)];
}

/** Opens the review in Obsidian, and does nothing else. */
export function reviewLink(vaultName: string, project: string, change: string): string {
  const query = Object.entries({ vault: vaultName, project, change });
  return `obsidian://pace-control?${query.map(([key, value]) => `${key}=${encodeURIComponent(value)}`).join("&")}`;
}

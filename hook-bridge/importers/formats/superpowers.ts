import { blocksIn, type Block, type Outline, type Span } from "../outline";
import { afterBox, headingTask, outermost, type SourceTask } from "../source-task";

/** A word and an id, after any emoji: `Task 2.5:`, `Task A1 —`, `任务 1：`, `Phase B:`. */
export const NUMBERED_HEADING =
  /^[^\p{L}\d]{0,8}(\p{L}{1,12}?)(?= ?#?\d|(?: #?|#)[A-Z]{1,3}[-.]?\d| [A-Z](?:[:：.]| [-–—])) ?#?((?:[A-Z]{1,3}[-.]?)?\d[\w.-]{0,9}|[A-Z])(?:\*\*)?(?: ?[:：)])?(?:\*\*)?/u;
const TASK_WORD =
  /^(?:task|任[务務]|タスク|태스크|작업|задача|tarea|tarefa|tâche|aufgabe|attività|taak|zadanie|görev)$/i;
const STEP = /^\*{0,2}(?:step|步[骤驟]|ステップ|단계|шаг|paso|passo|étape|schritt) ?(\d+)/i;

/** The number of a step that this block starts. */
export function stepNumber(block: Block): number | undefined {
  const digits = block.kind === "fence" ? undefined : STEP.exec(afterBox(block))?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** The note above the first section that tells the agent which skill to use. */
export function banners(outline: Outline): Span[] {
  return outline.blocks.filter(
    ({ kind, parent, text }) =>
      kind === "quote" &&
      (!parent || parent === outline.title) &&
      /^>[\s*]{0,5}For (?:Claude|agentic|Codex|AI)|superpowers:[a-z]|executing-plans|subagent-driven/i.test(text),
  );
}

/** Superpowers: each `Task N` heading. Under its banner, the commonest numbered word is "task" in another language. */
export function superpowersTasks(outline: Outline): SourceTask[] {
  const series = new Map<string, Block[]>();
  for (const block of outline.blocks) {
    if (block.kind !== "heading" || (block === outline.title && block.marker === "#")) continue;
    const word = NUMBERED_HEADING.exec(afterBox(block))?.[1]?.toLowerCase();
    if (!word) continue;
    const key = TASK_WORD.test(word) ? "task" : word;
    if (!series.get(key)?.push(block)) series.set(key, [block]);
  }
  const commonest = [...series.values()].sort((one, other) => other.length - one.length)[0];
  const headings = outermost(
    withoutRemarks(series.get("task") ?? (banners(outline).length > 0 ? commonest : []) ?? []),
  );
  return headings.map((block, index) => {
    const next = headings[index + 1]?.from ?? outline.lines.length;
    return headingTask(outline, block, NUMBERED_HEADING, endOf(outline, block, next));
  });
}

/** `Task 3 results` speaks of a task that an earlier heading has already brought in. */
function withoutRemarks(headings: Block[]): Block[] {
  const seen = new Set<string>();
  return headings.filter((block) => {
    const [label = "", , id = ""] = NUMBERED_HEADING.exec(afterBox(block)) ?? [];
    const isRemark = seen.has(id) && !/[:：.]/.test(label.slice(-3));
    seen.add(id);
    return !isRemark;
  });
}

/** A heading ends the task, unless the task's steps go on after it: then it has leaked from a quoted file. */
function endOf(outline: Outline, task: Block, next: number): number {
  let end: number | undefined;
  let step = 0;
  for (const block of blocksIn(outline, { from: task.from + 1, to: next })) {
    if (stepNumber(block) === step + 1) {
      if (step > 0 || block.from === end) end = undefined;
      if (end === undefined) step += 1;
    } else if (block.kind === "heading" && block.marker.length <= task.marker.length) end ??= block.from;
  }
  return end ?? next;
}

import { scopeAndChecks, sectionsOf } from "../markdown/line-forms";
import { scanLive } from "../markdown/lines";
import type { Board, Change } from "../plan/change";
import { tasksIn } from "../plan/task-list";
import { afterIn } from "./after-field";
import { planFaults, taskFaults } from "./faults";
import { notesOf } from "./notes-of-change";
import { detailOf, indexLinesIn, wrappedText } from "./plan-file";

/** The live changes in the text of task.md and implementation_plan.md. Any text is read without throwing. */
export function readBoard(taskText: string, planText: string): Board {
  const [tasks, plan] = [scanLive(taskText), scanLive(planText)];
  const details = firstOfEach(sectionsOf(plan.lines));
  const index = firstOfEach(indexLinesIn(plan.lines));

  const changes = [...firstOfEach(sectionsOf(tasks.lines)).values()].map((group): Change => {
    const { id, title, body } = group;
    const detail = details.get(id);
    const indexText = wrappedText(index.get(id), plan.lines);
    const notes = notesOf(group, detail, indexText);
    const after = afterIn(indexText);
    return {
      id,
      title,
      tasks: tasksIn(body).map(({ task }) => task),
      detail: [detail && detailOf(detail), notes].filter(Boolean).join("\n\n"),
      notes,
      ...scopeAndChecks([...body, ...(detail?.body ?? [])]),
      index: index.get(id)?.box.status,
      ...(after && { after: { id: after, index: index.get(after)?.box.status } }),
      markers: {
        approved: body.some(({ marker }) => marker === "APPROVED"),
        verified: body.some(({ marker }) => marker === "VERIFIED"),
      },
    };
  });
  const live = new Set(changes.map(({ id }) => id));
  return { changes, faults: [...taskFaults(taskText, tasks), ...planFaults(planText, plan, live)] };
}

function firstOfEach<Item extends { id: string }>(items: Item[]): Map<string, Item> {
  const first = new Map<string, Item>();
  for (const item of items) if (!first.has(item.id)) first.set(item.id, item);
  return first;
}

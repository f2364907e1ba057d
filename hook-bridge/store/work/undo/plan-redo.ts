// Works out a redo against the files as they are now. It writes nothing.
import type { LogEntry } from "../../../protocol/schemas/work";
import type { RedoableUndo } from "../../../protocol/work/undo/redoable";
import type { Project } from "../../projects/project";
import { contentPath } from "../contents";
import { stepsIn } from "./logged-steps";
import type { ReversalPlan } from "./plan-undo";
import { rehearse, type Intent } from "./rehearsal";

/** For each file in conflict, `copies` says where the content is that the undo replaced. */
export type RedoPlan = ReversalPlan & { copies: string[] };

/** It takes the undo's steps back from the last, each file for itself. */
export function planRedo(project: Project, log: LogEntry[], { at, only, tasks }: RedoableUndo): RedoPlan {
  const unkept: string[] = [];
  const intents: Intent[] = [];
  const entries = log.filter(({ reversal }) => reversal === at);
  for (const { entry, step } of stepsIn(project, entries).reverse()) {
    const { checkout = "", file = entry.ignoredMove?.to ?? "" } = entry;
    if (only && !only.includes(file)) continue;
    if (!step) unkept.push(file);
    else if (step.kind === "move") intents.push({ checkout, file, moveTo: step.file, ignored: step.ignored });
    else {
      const takesBack = [{ ...entry, checkout, file }];
      intents.push({ checkout, file, edit: { base: step.result, result: step.present, takesBack } });
    }
  }

  const { steps, blocked } = rehearse(project, intents);
  const copies = blocked.flatMap(({ file, edit }) => {
    const replaced = edit?.takesBack[0]?.before;
    return replaced ? `${file} → ${contentPath(project.places, replaced.hash)}` : [];
  });
  const conflicts = [...new Set(blocked.map(({ file }) => file))].sort();
  // A task is done again only once all its work is back.
  const isWhole = conflicts.length + unkept.length === 0;
  return { steps, conflicts, copies, unkept, unmoved: [], found: [], tasks: isWhole ? tasks : [] };
}

import type { Task } from "../../hook-bridge/protocol/plan/change";
import { needsIn, REASONS, type Need } from "../../hook-bridge/protocol/views/needs";
import { markerOnly } from "../../hook-bridge/protocol/views/project";
import type { Control } from "../control";
import { confirmMarked } from "./confirm-marked";
import { TEXT } from "./strings";

export interface OpenableNeed extends Need {
  open: () => unknown;
  /** The tasks that wait for an answer. */
  blocked?: Task[];
}

/** What waits in all projects, here and on paired computers, the most pressing first. */
export function needsOf(control: Control): OpenableNeed[] {
  const needs = control.projects.all().flatMap((view) =>
    needsIn(view).map((need) => {
      const { reason, project, change, session } = need;
      const tasks = view.changes.find((state) => state.change.id === change)?.change.tasks;
      const blocked = reason === "blocked" ? tasks?.filter(({ status }) => status === "!") : undefined;
      return reason === "confirm"
        ? { ...need, title: TEXT.toConfirm(markerOnly(view).length), open: () => confirmMarked(control, view) }
        : { ...need, blocked, open: () => control.openReview({ project, change, session }) };
    }),
  );
  const elsewhere = control.device.needs().map(({ id, reason, project, change, computer, computerName, plan }) => {
    const open = (): Promise<void> => control.openDevice({ project, change, computer });
    return { key: id, reason, project: `${project} · ${computerName}`, title: plan.title, open };
  });
  return [...needs, ...elsewhere].sort((one, other) => REASONS.indexOf(one.reason) - REASONS.indexOf(other.reason));
}

/** What to say of an empty list. */
export function withoutNeeds({ projects }: Control): string {
  const hasFault = projects.all().some(({ faults }) => faults.some(({ blocking }) => blocking));
  return projects.problem !== undefined || hasFault ? TEXT.needsUnknown : TEXT.nothingNeeded;
}

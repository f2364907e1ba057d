import { isAboutSession, needsIn, REASONS, type Need } from "../../hook-bridge/protocol/views/needs";
import { markerOnly, type ProjectView } from "../../hook-bridge/protocol/views/project";
import type { Control } from "../control";
import { confirmMarked } from "./confirm-marked";
import { openSidebar } from "./open-sidebar";
import { TEXT } from "./strings";

export interface OpenableNeed extends Need {
  open: () => unknown;
  /** Undefined for a project of another computer. */
  view?: ProjectView;
}

/** What waits in all projects, here and on paired computers, the most pressing first. */
export function needsOf(control: Control): OpenableNeed[] {
  const needs = control.projects.all().flatMap((view) =>
    needsIn(view).map((need): OpenableNeed => {
      const { reason, project, change, session } = need;
      if (reason === "confirm")
        return {
          ...need,
          view,
          title: TEXT.toConfirm(markerOnly(view).length),
          open: () => confirmMarked(control, view),
        };
      // What a session asks is answered in the sidebar.
      const open = (): Promise<unknown> =>
        isAboutSession(reason) ? openSidebar(control) : control.openReview({ project, change, session });
      return { ...need, view, open };
    }),
  );
  const elsewhere = control.device.needs().map(({ id, reason, project, change, computer, computerName, plan }) => {
    const open = (): Promise<void> => control.openDevice({ project, change, computer });
    return { key: id, reason, project: `${project} · ${computerName}`, title: plan.title, open };
  });
  return [...needs, ...elsewhere].sort((one, other) => REASONS.indexOf(one.reason) - REASONS.indexOf(other.reason));
}

/** What to say of an empty list. */
export function noNeedsText({ projects }: Control): string {
  const hasFault = projects.all().some(({ faults }) => faults.some(({ blocking }) => blocking));
  return projects.problem !== undefined || hasFault ? TEXT.needsUnknown : TEXT.nothingNeeded;
}

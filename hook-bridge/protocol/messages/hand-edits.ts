// What the agent is told of a person's edits to its plan, and the person of those that it undid.
import type { UndoneEdits } from "../plan/undone-edits";
import type { Task } from "../plan/change";
import { clip } from "../words";

export function undoneEditsText(id: string, { dropped, restored, moved }: UndoneEdits): string {
  return [
    `Nothing was revised. ${id} was edited by hand since it was submitted, and this plan would undo that.`,
    listed("It leaves out what was typed:", dropped),
    listed("It brings back what was deleted:", restored),
    listed("It does not keep the new place of what was moved:", moved),
    "Follow the person's edits, and submit the plan again. Submitted as it is, it replaces them.",
  ]
    .filter(Boolean)
    .join("\n");
}

/** After a revision. Empty if there is nothing to say. */
export function revisionNotice({ dropped, restored, moved }: UndoneEdits, held: Task[], reopened: Task[]): string {
  return [
    listed("This left out lines that were typed by hand; they are kept at the end of implementation_plan.md:", dropped),
    listed("This brought back lines that were deleted by hand:", restored),
    listed("This did not keep the place of lines that were moved by hand:", moved),
    heldText(held),
    reopened.length > 0 && `No longer done, as the text changed: ${reopened.map(({ id }) => id).join(", ")}.`,
  ]
    .filter(Boolean)
    .join("\n");
}

export function overriddenText(id: string, { dropped, restored, moved }: UndoneEdits): string {
  return [
    `PACE: The agent overrode your edits of ${id}.`,
    listed("It left out what you typed, which is kept at the end of implementation_plan.md:", dropped),
    listed("It brought back what you deleted:", restored),
    listed("It did not leave these where you moved them:", moved),
  ]
    .filter(Boolean)
    .join("\n");
}

/** Empty if there are none. */
export function heldText(held: Task[]): string {
  const lines = held.map(
    ({ id, title, status, reason }) => `- [${status}] ${id} ${title}${reason ? `: ${reason}` : ""}`,
  );
  const lead = "The person blocked or skipped these, and they stay so. Only if the person says so, take one up with";
  return listed(`${lead} \`pace task start T-NNN --lift\`:`, lines);
}

function listed(lead: string, lines: string[]): string {
  return lines.length > 0 ? `${lead}\n${clip(lines.join("\n"), 1500)}` : "";
}

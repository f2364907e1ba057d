// Where a change stands once a command has acted on it, and the step that comes next.
import { changeStep, type Wording } from "../../protocol/messages/next-step";
import { closedStep } from "../../protocol/messages/closed-step";
import type { ProjectState } from "../../protocol/rules/gate";
import type { AnyState } from "../../store/changes/branch/closed-state";
import { unmergedOnBranch } from "../../store/changes/branch/on-branch";
import type { Site } from "../../store/projects/project";
import { checkable } from "../work/checkable";

export interface Standing {
  state?: AnyState;
  step: string;
}

export function standingIn(
  site: Site,
  projectState: Pick<ProjectState, "changes">,
  id: string,
  wording: Wording,
): Standing {
  const state = checkable(site, projectState, id);
  if (!state) return { step: `${id} is no longer live.` };
  if (!state.closed) return { state, step: changeStep(state, wording) };
  const canReopen = unmergedOnBranch(site.project, site.checkout).some((each) => each.id === id);
  return { state, step: closedStep(state, canReopen, wording) };
}

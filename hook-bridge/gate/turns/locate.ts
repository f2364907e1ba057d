import type { Project } from "../../store/projects/project";
import type { Call } from "../call";

/** A session can move to a worktree at any time, so this is noted at both ends of a turn. */
export function locateSession(call: Call, project: Project): void {
  const here = call.active();
  if (here?.project.name === project.name)
    call.transitions.locate({ checkout: here.checkout, startedIn: call.startedIn });
}

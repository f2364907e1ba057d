import { doors, nextStep } from "../../protocol/messages/next-step";
import { commentList } from "../../protocol/messages/review";
import { namedFlags } from "../../protocol/messages/shown-change";
import { describeFault, progressOf, type Fault } from "../../protocol/plan/change";
import { isGateOpen } from "../../protocol/rules/gate";
import { inOrder } from "../../protocol/rules/order";
import type { ChangeState } from "../../protocol/rules/phase";
import { openComments } from "../../protocol/rules/review";
import { branchOfChange } from "../../store/changes/branch/live-branch";
import { readProjectState } from "../../store/changes/changes";
import { activationOf } from "../../store/projects/activation";
import { artifactCopies } from "../../store/projects/copies";
import { vaultMismatch } from "../../store/projects/places";
import type { Project, Site } from "../../store/projects/project";
import { readSettings } from "../../store/projects/settings";
import { isDefaultName } from "../../store/repository/branches";
import { readSession } from "../../store/sessions/sessions";
import { sessionWording, wordingFor } from "../wording";

export interface Status {
  project: Project;
  gate: "open" | "closed" | "off";
  next: string;
  changes: ChangeState[];
  bound?: ChangeState;
  faults: Fault[];
}

/** Without a session, the gate counts as open if any change is executing. */
export function statusOf(site: Site, session: string | undefined): Status {
  const { project } = site;
  const settings = readSettings(project.places);
  const wording = sessionWording(project.places, session);
  const activation = activationOf(site, settings);
  if (activation !== "on") {
    const next =
      activation === "disabled"
        ? "A person switched it off."
        : `The person can switch it on ${doors(wording.can, "enable")}.`;
    return {
      project,
      gate: "off",
      next,
      changes: project.hasArtifacts ? readProjectState(project, settings).changes : [],
      faults: [],
    };
  }
  const projectState = readProjectState(project, settings, readSession(project.places, session));
  const { changes, bound } = projectState;
  const faults = [...projectState.faults, ...artifactCopies(project)];
  // A person at a terminal has no session to bind, so a lone change stands for theirs.
  const told = {
    ...projectState,
    bound: bound ?? (!session && changes.length === 1 && !changes[0]?.takenIn ? changes[0] : undefined),
  };
  const gate = isGateOpen(projectState, Boolean(session)) ? "open" : "closed";
  return { project, gate, next: nextStep(told, wordingFor(site, wording, told)), changes, bound: told.bound, faults };
}

/** `closed` are lines on the closed changes that are still on a branch. */
export function statusText({ project, gate, next, changes, bound, faults }: Status, closed: string[] = []): string {
  const lines = inOrder(changes).flatMap((state) => {
    const { change, phase } = state;
    const { done, total } = progressOf(change);
    const branch = branchOfChange(project, state);
    const place = branch === undefined || isDefaultName(project.root, branch) ? "" : `; ${branch}`;
    const comments = state === bound ? [] : openComments(state);
    return [
      `${change.id} ${change.title} (${phase}, ${done}/${total}${state.wait ? `, after ${state.wait.on}` : ""}${place})`,
      ...change.tasks.map(
        ({ id, title, status, reason }) => `  [${status}] ${id} ${title}${reason ? ` (${reason})` : ""}`,
      ),
      ...namedFlags(state.work.flags).map((line) => `  ${line}`),
      ...(comments.length > 0 ? [`The person requested changes:\n${commentList(comments)}`] : []),
    ];
  });
  const head = gate === "off" ? `PACE is off in ${project.name}.` : `The gate is ${gate} in ${project.name}.`;
  const notes = [...faults.map(describeFault), vaultMismatch(project.places) ?? ""].filter(
    (note) => note && note !== next,
  );
  return [`${head} ${next}`, ...lines, ...closed, ...notes].join("\n");
}

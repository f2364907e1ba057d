import type { ChangeProgress, Computer } from "../../hook-bridge/protocol/devices/notes";
import { progressIn } from "../../hook-bridge/protocol/devices/progress";
import type { ProjectView } from "../../hook-bridge/protocol/views/project";

/**
 * The projects whose agent runs elsewhere. A computer publishes between turns, while task.md follows every tick, so the
 * vault's notes go first. A project that keeps them in its repository has only what is published.
 */
export function progressByProject(views: ProjectView[], computers: Computer[]): Map<string, ChangeProgress[]> {
  const published = computers.flatMap(({ progress }) => progress);
  const inVault = views.filter(({ root, vaultFolder }) => root === undefined && vaultFolder !== undefined);
  const startable = computers.flatMap(({ starting }) => starting?.projects ?? []);
  const names = [...published.map(({ project }) => project), ...startable];
  const projects = new Map(names.map((name) => [name, published.filter(({ project }) => project === name)]));
  for (const view of inVault) {
    projects.set(
      view.name,
      progressIn(view).map((read) => ({ ...read, ...publishedState(read, computers) })),
    );
  }
  return new Map([...projects].sort(([one], [other]) => (one < other ? -1 : 1)));
}

/** Only the agent's computer has the approvals. Its word holds while the tasks are as it saw them. */
export function publishedState(
  { project, change, done, total }: Pick<ChangeProgress, "project" | "change" | "done" | "total">,
  computers: Computer[],
): Pick<ChangeProgress, "phase" | "evidence"> | undefined {
  const said = computers
    .flatMap(({ progress }) => progress)
    .find((each) => each.project === project && each.change === change && each.done === done && each.total === total);
  return said && { phase: said.phase, evidence: said.evidence };
}

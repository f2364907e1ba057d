// What a program does to the rules or to the order cannot be seen beforehand, so it is looked for afterwards.
import { isRefusal, unlessRefused } from "../../protocol/refusal";
import { RULES_KEPT } from "../../protocol/refusals/faults";
import { ruleAgainstFile } from "../../protocol/rules/never/files";
import type { Standing } from "../../protocol/schemas/rules";
import { groupBy } from "../../protocol/group-by";
import { listOf } from "../../protocol/words";
import { isUnwritable, PLATFORM } from "../../store/files/disk";
import { loadBoard } from "../../store/projects/artifacts";
import { log } from "../../store/projects/log";
import type { Project, Site } from "../../store/projects/project";
import { holdRules, isStillStanding, loadRules, standingOf } from "../../store/projects/rules";
import type { IntendedWrite } from "../../store/work/calls";

/** For the open call to keep. */
export function standingAt(sites: Site[]): Standing[] {
  const projects = new Map(sites.map(({ project }) => [project.name, project]));
  // The command may be the repair of what cannot be read.
  return [...projects.values()].flatMap((project) => unlessRefused(() => standingOf(project)) ?? []);
}

/** Keeps in force what the command has loosened. Gives what the model and the person are told. */
export async function restoreStanding(
  sites: Site[],
  standings: Standing[],
  written: IntendedWrite[],
): Promise<string[]> {
  const said: string[] = [];
  for (const standing of standings) {
    const project = sites.find((site) => site.project.name === standing.project)?.project;
    if (!project) continue;
    try {
      if (holdRules(project, standing) && !standing.isKept) said.push(report(project, RULES_KEPT.en()));
      said.push(...brokenRules(project, written), ...(await restoreOrder(project, standing)));
    } catch (error) {
      // The gate reports an artifact that cannot be read, and stays closed.
      if (!isRefusal(error) && !isUnwritable(error)) throw error;
    }
  }
  return said;
}

function brokenRules(project: Project, written: IntendedWrite[]): string[] {
  const files = [...new Set(written.flatMap((write) => (write.project === project.name ? write.file : [])))];
  const never = files.length > 0 ? loadRules(project).never : [];
  return [...groupBy(files, (file) => ruleAgainstFile(never, file, PLATFORM) ?? "")].flatMap(([rule, names]) =>
    rule
      ? `PACE: A command changed ${listOf(names)}, against the rule "${rule}" in spec.md. It is recorded as drift.`
      : [],
  );
}

async function restoreOrder(project: Project, standing: Standing): Promise<string[]> {
  if (Object.keys(standing.order).length === 0 || !isStillStanding(project, standing)) return [];
  const lifted = loadBoard(project).changes.flatMap(({ id, after }) => {
    const predecessor = standing.order[id];
    return predecessor === undefined || predecessor === after?.id ? [] : { id, predecessor };
  });
  if (lifted.length === 0) return [];
  await (await import("../../actions/plans/order")).putOrderBack(project, lifted);
  return lifted.map(({ id, predecessor }) =>
    report(
      project,
      `${id} lost its [after:: ${predecessor}] while a command of the agent's ran, and has it back. Only the person changes the order.`,
    ),
  );
}

function report(project: Project, message: string): string {
  log(project.places, project, { kind: "denial", message });
  return `PACE: ${message}`;
}

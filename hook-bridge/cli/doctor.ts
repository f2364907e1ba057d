import { diagnose } from "../install/doctor";
import { layoutOf } from "../install/layout";
import type { AgentHealth } from "../protocol/views/setup";
import { counted, listOf } from "../protocol/words";
import { runtime } from "../runtime/runtime";
import { workRoomText } from "../store/changes/prune-work";
import { realPath } from "../store/files/disk";
import { startedInOf, type Command } from "./command";
import { environmentOf } from "./install";

export const doctorCommand: Command = {
  mostOperands: 0,
  isUpkeep: true,
  summary: "Check the install, the store and the artifacts, and name each cure",
  more: "It changes nothing, and exits 1 if something is wrong. Outside a project, it checks all of them.",
  async run(run) {
    const startedIn = startedInOf(run.env);
    const { problems, projects, agents, offer } = await diagnose(
      environmentOf(run),
      run.ownFolder,
      realPath(runtime().cwd()),
      startedIn,
    );
    for (const problem of problems) run.print(`- ${problem}`);
    const room = workRoomText(layoutOf(environmentOf(run)));
    const found = problems.length === 0 ? "No problem" : counted(problems.length, "problem");
    const summary = `${found} found. Projects checked: ${projects.length === 0 ? "none" : listOf(projects, 10)}.`;
    run.print([summary, ...agents.map(lastRunText), ...(room ? [room] : [])].join(" "));
    if (offer) run.print(offer);
    return problems.length === 0 ? 0 : 1;
  },
};

function lastRunText({ name, lastRan }: AgentHealth): string {
  if (lastRan === undefined) return `${name} has not run these hooks yet.`;
  // Swedish writes a local time as 2026-01-31 14:05:00.
  return `${name} last ran the hooks at ${new Date(lastRan).toLocaleString("sv")}.`;
}

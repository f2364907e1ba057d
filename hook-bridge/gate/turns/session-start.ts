import { briefOf } from "../../actions/reading/brief";
import { keepOverview } from "../../actions/notes/overview";
import { planKey } from "../../protocol/messages/whole-plan";
import type { Change } from "../../protocol/plan/change";
import { ifWritable } from "../../store/files/disk";
import type { Site } from "../../store/projects/project";
import { isSettled } from "../../store/projects/settled";
import { noteSwitch } from "../../store/projects/switched-off";
import { pruneStore } from "../../store/sessions/prune";
import { isTidyingDue } from "../../store/work/contents";
import type { Call } from "../call";
import { syncDevices } from "../devices/sync";
import { PASS, tell, type Verdict } from "../verdict";

export interface SessionStart {
  compacted: boolean;
  /** `pace` is on the PATH of the session's shell. */
  onPath: boolean;
}

export async function sessionStarts(call: Call, { compacted, onPath }: SessionStart): Promise<Verdict> {
  const here = call.here();
  if (here) noteSwitch(here.site.project);
  const startedAt = call.active();
  if (!startedAt) return PASS;
  const found = worktreeToResume(call, startedAt) ?? startedAt;

  const { places, settings } = call;
  const project = isSettled(found.project)
    ? found.project
    : await (await import("../../actions/projects/adopt")).adopt(found.project, places.vault !== undefined);
  await syncDevices(call);
  if (isTidyingDue(places)) await (await import("./file-small-work")).tidyWork(project);
  // The session follows a project that was renamed, so it is read afterwards.
  const { session } = call;
  const plans: Change[] = [];
  const brief = await briefOf(
    { ...found, project },
    {
      settings,
      session: { ...session, agent: call.agent },
      compacted,
      textSize: call.agent.textSize,
      onRead: (facts) => keepOverview(project, facts),
      onPlan: (change) => plans.push(change),
    },
  );

  ifWritable(() => {
    call.transitions.start(project.name, { compacted, onPath });
    call.transitions.locate({ checkout: found.checkout, startedIn: call.startedIn });
    for (const change of plans) call.transitions.learnPlan(planKey(change.id, change));
    pruneStore(project);
  });
  return tell(brief);
}

/** A background session that is resumed starts in the main checkout, and returns to its worktree only afterwards. */
function worktreeToResume(call: Call, { project, checkout }: Site): Site | undefined {
  const left = call.caller.background && checkout === project.root ? call.session.checkout : undefined;
  const site = left === undefined ? undefined : call.find(left)?.site;
  return site?.checkout === left && site?.project.name === project.name ? site : undefined;
}

// The commands that submit a plan.
import { importFile, readPlanFile } from "../actions/plans/import";
import { outsideNotice, placePlan } from "../actions/plans/place-plan";
import { statusOf } from "../actions/reading/status";
import { createChange, reviseChange, type Submitted } from "../actions/plans/submit";
import { reviewInvitation } from "../actions/wording";
import type { Imported } from "../importers/assemble";
import { planFormat } from "../protocol/messages/denial";
import { warningText } from "../protocol/messages/import-warnings";
import { planKey } from "../protocol/messages/whole-plan";
import { isHotfix, taskRange } from "../protocol/plan/change";
import { readSubmission } from "../protocol/plan/submission";
import { awaitsApproval } from "../protocol/rules/phase";
import { counted } from "../protocol/words";
import { absolute, runtime } from "../runtime/runtime";
import { realPath } from "../store/files/disk";
import { refreshed, type Site } from "../store/projects/project";
import { readSession } from "../store/sessions/sessions";
import { sessionOf } from "../store/sessions/transitions";
import { readInput, startedInOf, UsageError, workingSite, type Command, type CommandRun } from "./command";
import { standingOf } from "./standing";

const STRATEGIES: Record<Imported["strategy"], string> = {
  "in-order": "in order, one task at a time",
  parallel: "with parallel agents, on the tasks that do not depend on each other",
  "test-first": "test-first: see each test fail, then make it pass",
};

export const newCommand: Command = {
  mostOperands: 0,
  summary: "Submit a plan, as Markdown on standard input",
  more: planFormat({ pace: "pace" }),
  flags: {
    hotfix: { help: "A small fix: a title is enough, and without checks it needs no sign-off" },
    after: { value: "ID", help: "It waits until that change is closed" },
  },
  async run(run) {
    const hotfix = run.has("hotfix");
    const draft = readSubmission(readInput(run, "the plan"), { hotfix });
    const site = workingSite(run, { starts: true });
    const placed = placePlan(draft, site, agentsFolder(run));
    const submitted = await createChange(site.project, placed, hotfix, submitter(run, site), run.value("after"));
    run.print(submittedText(run, site, submitted));
  },
};

export const reviseCommand: Command = {
  operands: "[ID]",
  mostOperands: 1,
  summary: "Replace a change's plan with the one on standard input",
  more: "Unchanged tasks keep their IDs and ticks. A changed plan needs approval again.",
  async run(run) {
    const text = readInput(run, "the whole plan");
    const site = workingSite(run);
    const submitted = await reviseChange(
      site.project,
      run.operands[0],
      ({ change }) => placePlan(readSubmission(text, { hotfix: isHotfix(change) }), site, agentsFolder(run), change),
      submitter(run, site),
    );
    run.print(submittedText(run, site, submitted));
  },
};

export const importCommand: Command = {
  operands: "FILE",
  mostOperands: 1,
  summary: "Turn another tool's plan into a change",
  more: "It reads Superpowers, Spec Kit, OpenSpec, Kiro, Cursor, ExecPlan and plan-mode files.\nImporting the same file again revises its change.",
  flags: { "dry-run": { help: "Show what would be imported, and write nothing" }, json: { help: "Print JSON" } },
  async run(run) {
    const [file] = run.operands;
    if (file === undefined) throw new UsageError("Name the file to import.");
    const site = run.has("dry-run") ? undefined : workingSite(run, { starts: true });
    const result =
      site && (await importFile(site, absolute(file), { session: submitter(run, site), startedIn: agentsFolder(run) }));
    const { format, draft, warnings, strategy } = result ?? readPlanFile(absolute(file));

    for (const warning of warnings) run.complain(`Warning: ${warningText(warning, "en")}`);
    if (run.has("json")) {
      const tasks = draft.tasks.map(({ title }) => ({ title }));
      return run.print(JSON.stringify({ title: draft.title, format, tasks, files: draft.scope, checks: draft.checks }));
    }
    run.print(`Source: ${result?.source ?? file} (${format}). Suggested way to run it: ${STRATEGIES[strategy]}.`);
    if (site && result) return run.print(submittedText(run, site, result));
    const listed = (label: string, items: string[]): string[] => items.map((item) => `  ${label}: ${item}`);
    const lines = [
      ...listed(
        "Task",
        draft.tasks.map(({ title }) => title),
      ),
      ...listed("File", draft.scope),
      ...listed("Check", draft.checks),
    ];
    run.print([`Would import "${draft.title}", with ${counted(draft.tasks.length, "task")}:`, ...lines].join("\n"));
  },
};

/** Codex does not say where it was started, and runs its commands there. */
function agentsFolder({ env, session }: CommandRun): string | undefined {
  return startedInOf(env) ?? (session === undefined ? undefined : realPath(runtime().cwd()));
}

/** The session that takes the plan on. A subagent shares its parent's, which must stay with the change that it has. */
function submitter({ session }: CommandRun, site: Site): string | undefined {
  const { places } = site.project;
  if (!readSession(places, session).subagentPlan) return session;
  sessionOf(places, session).expectPlan({ fromSubagent: false });
  return statusOf(site, session).bound ? undefined : session;
}

function submittedText(run: CommandRun, site: Site, { id, plan, revised, closed, notice }: Submitted): string {
  const { project } = refreshed(site);
  const { state, step } = standingOf(run, site, id);
  const own = readSession(project.places, run.session).changes?.[project.name];
  const goesOn = state?.wait && own !== undefined && own !== id;
  if (state) sessionOf(project.places, run.session).learnPlan(planKey(id, state.change));
  return [
    closed && `Closed ${closed}.`,
    `${revised ? "Revised" : "Created"} ${id} (${taskRange(plan.tasks.map((task) => task.id))}).`,
    notice,
    outsideNotice(plan, site),
    state?.wait && awaitsApproval(state) && `It comes after ${state.wait.on}.`,
    goesOn
      ? `This session stays on ${own}: go on with that. To change this plan, use \`pace revise ${id}\`.`
      : state && step,
    state && awaitsApproval(state) && reviewInvitation(project, id),
  ]
    .filter(Boolean)
    .join("\n");
}

// The commands that only read.
import { closedLines, closedOnBranches } from "../actions/reading/branch-changes";
import { briefOf } from "../actions/reading/brief";
import { showChange } from "../actions/reading/show";
import { statusOf, statusText, type Status } from "../actions/reading/status";
import { installedPlaces } from "../install/layout";
import { clockOf, dayOf } from "../protocol/dates";
import { currentProof, currentResults } from "../protocol/messages/work-facts";
import { describeFault } from "../protocol/plan/change";
import type { ChangeState } from "../protocol/rules/phase";
import { visibleText } from "../protocol/visible-text";
import { isNoticed, verdictOf } from "../protocol/work/proof/verdict";
import { branchOfChange } from "../store/changes/branch/live-branch";
import { readLog } from "../store/projects/log";
import { vaultMismatch } from "../store/projects/places";
import type { Site } from "../store/projects/project";
import { readSettings } from "../store/projects/settings";
import { readSession } from "../store/sessions/sessions";
import { siteOf, type Command } from "./command";

const LOG_LINES = 30;

export const statusCommand: Command = {
  mostOperands: 0,
  summary: "Show the gate, the live changes and the next step",
  flags: { json: { help: "Print JSON" } },
  run(run) {
    const site = siteOf(run);
    const status = statusOf(site, run.session);
    if (!run.has("json")) return run.print(statusText(status, closedLines(site)));
    const notes = [...status.faults.map(describeFault), vaultMismatch(status.project.places)];
    for (const note of notes) if (note) run.complain(note);
    run.print(JSON.stringify({ ...statusJson(status), closed: closedJson(site) }));
  },
};

export const showCommand: Command = {
  operands: "[ID]",
  mostOperands: 1,
  summary: "Print a change's whole plan, with its tasks' states and the person's comments",
  run: (run) => run.print(visibleText(showChange(siteOf(run).project, run.operands[0], run.session))),
};

export const contextCommand: Command = {
  mostOperands: 0,
  summary: "Print what a session is told when it starts",
  async run(run) {
    const site = siteOf(run);
    const { places } = site.project;
    const status = statusOf(site, run.session);
    const request = { settings: readSettings(places), session: readSession(places, run.session), compacted: false };
    run.print(status.gate === "off" ? statusText({ ...status, changes: [] }) : await briefOf(site, request));
  },
};

export const logCommand: Command = {
  mostOperands: 0,
  summary: "Show the latest denials, blocks, releases, approvals and errors",
  run(run) {
    const events = readLog(installedPlaces(run.env, run.ownFolder)).slice(-LOG_LINES);
    const lines = events.map(({ at, kind, project, message }) =>
      [dayOf(new Date(at)), clockOf(new Date(at)), kind, project, message.replace(/\s+/g, " ")]
        .filter(Boolean)
        .join("  "),
    );
    run.print(lines.join("\n") || "Nothing is logged yet.");
  },
};

/** `merged` is null where that is not known. */
function closedJson(site: Site): object[] {
  const { here, others } = closedOnBranches(site);
  return [...here, ...others].map(({ id, closed, branch = null, merged, unmerged }) => {
    return { id, title: closed.plan.title, branch, merged: merged ? true : unmerged ? false : null };
  });
}

function statusJson({ project, gate, changes }: Status): object {
  const { name, root, artifacts } = project;
  return {
    project: name,
    root,
    artifacts,
    gate,
    changes: changes.map((state) => {
      const { change, phase, work } = state;
      const { id, title, tasks } = change;
      const proof = currentProof(state);
      return {
        id,
        title,
        phase,
        branch: branchOfChange(project, state) ?? null,
        after: change.after?.id ?? null,
        tasks: tasks.map((task) => ({
          id: task.id,
          title: task.title,
          status: task.status,
          noticed: isNoticed(proof, task.id) ?? null,
        })),
        flags: work.flags.map(({ kind, detail }) => ({ kind, detail })),
        checks: checksJson(state),
        proof: verdictOf(proof) ?? null,
      };
    }),
  };
}

/** Of a check that has not run on the present code, only the command is known. */
function checksJson(state: ChangeState): object[] {
  const results = currentResults({ ...state, id: state.change.id, plan: state.change });
  return state.change.checks.map((command, index) => {
    const { outcome, tests = null, newFailures = null } = results?.[index] ?? {};
    return { command, passed: outcome ? outcome === "passed" : null, tests, newFailures };
  });
}

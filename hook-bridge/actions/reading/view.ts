// Gathers what Obsidian shows of one project.
import { hasNote, openFindings, overdueBy, readFindings, type Finding } from "../../protocol/artifacts/findings";
import { dayOf } from "../../protocol/dates";
import { within } from "../../protocol/paths";
import { isOpen, type Fault } from "../../protocol/plan/change";
import { isDrift } from "../../protocol/plan/scope";
import { statementOf } from "../../protocol/refusal";
import type { ChangeState } from "../../protocol/rules/phase";
import type { ChangeView, FindingView, ProjectView, WorktreeView } from "../../protocol/views/project";
import type { SessionView } from "../../protocol/views/sessions";
import { standingQuestions } from "../../store/changes/branch/reopen-questions";
import { pausedUntil, readProjectState } from "../../store/changes/changes";
import { flaggedChanges, historyStamp, unreadChanges } from "../../store/changes/closed";
import { draftsEndedAt, readDrafts } from "../../store/changes/drafts";
import { isFolder, PLATFORM } from "../../store/files/disk";
import { activationOf } from "../../store/projects/activation";
import { readArtifact } from "../../store/projects/artifacts";
import { artifactCopies } from "../../store/projects/copies";
import { readProjectLog } from "../../store/projects/log";
import { isLinked, type Project } from "../../store/projects/project";
import { readSettings } from "../../store/projects/settings";
import { branchOf, checkoutOf } from "../../store/repository/checkout";
import { remoteAt } from "../../store/repository/identity";
import type { KnownSession } from "../../store/sessions/sessions";
import { sessionViews } from "../../store/sessions/views";
import { dialogViews } from "../plans/plan-dialog";

const MOST_EVENTS = 50;

/** Never throws for a project's own files: what cannot be read becomes a fault, and the other projects still show. */
export function viewOf(project: Project, allSessions?: KnownSession[]): ProjectView {
  const { name, root, artifacts, places } = project;
  const faults: Fault[] = [];
  const attempt = <Value>(read: () => Value): Value | undefined => {
    try {
      return read();
    } catch (error) {
      faults.push({ file: name, ...statementOf(error), blocking: true });
      return undefined;
    }
  };
  const settings = attempt(() => readSettings(places));
  const projectState = settings && attempt(() => readProjectState(project, settings));
  const { findings, corrections } = readFindings(attempt(() => readArtifact(project, "findings.md")) ?? "");
  const changes = projectState?.changes.map((state) => changeView(project, state)) ?? [];
  const sessions = attempt(() => sessionViews(project, allSessions)) ?? [];

  return {
    name,
    root: isLinked(project) ? root : undefined,
    awayFrom: project.earlier?.roots[0],
    remote: isLinked(project) ? remoteAt(root) : undefined,
    artifacts,
    vaultFolder: places.vault === undefined ? undefined : within(places.vault, artifacts, PLATFORM),
    on: !settings || activationOf({ project, checkout: root }, settings) === "on",
    pausedUntil: pausedUntil(project),
    changes,
    reopenings: attempt(() => standingQuestions(project)) ?? [],
    flagged: attempt(() => flaggedChanges(project)) ?? [],
    unread: attempt(() => unreadChanges(project)) ?? [],
    historyStamp: attempt(() => historyStamp(project)),
    dialogs: attempt(() => dialogViews(project)) ?? [],
    sessions: sessions.map((session) => withBranch(session, changes)),
    faults: [...faults, ...(projectState?.faults ?? []), ...artifactCopies(project)],
    findings: openFindings(findings).map(findingView),
    adopted: findings.filter((finding) => finding.status === "x" && !hasNote(finding)).map(findingView),
    corrections: corrections.map(({ title, detail, knowledge, heading }) => {
      return { title, detail, knowledge, line: heading.number };
    }),
    events: readProjectLog(project).slice(-MOST_EVENTS).reverse(),
  };
}

/** A session in whose turn the project came on has not said where it is, but its change has. */
function withBranch(session: SessionView, changes: ChangeView[]): SessionView {
  if (session.checkout !== undefined || session.state === "gone") return session;
  return { ...session, branch: changes.find(({ change }) => change.id === session.change)?.worktrees.at(-1)?.branch };
}

/** For a project that cannot even be looked at. */
export function unreadableView(name: string, error: unknown): ProjectView {
  return {
    name,
    root: undefined,
    awayFrom: undefined,
    remote: undefined,
    artifacts: "",
    vaultFolder: undefined,
    on: false,
    pausedUntil: undefined,
    changes: [],
    reopenings: [],
    flagged: [],
    unread: [],
    dialogs: [],
    sessions: [],
    faults: [{ file: name, ...statementOf(error), blocking: true }],
    findings: [],
    adopted: [],
    corrections: [],
    events: [],
  };
}

function worktreeView(folder: string, root: string): WorktreeView {
  const checkout = checkoutOf(folder);
  const branch = checkout?.folder === folder ? branchOf(checkout) : undefined;
  return { folder, isMain: folder === root, branch, exists: isFolder(folder) };
}

function changeView(project: Project, state: ChangeState): ChangeView {
  const { change, work } = state;
  return {
    ...state,
    worktrees: state.checkouts.map((folder) => worktreeView(folder, project.root)),
    drift: work.files.map(({ path }) => path).filter((file) => isDrift(change.scope, file, PLATFORM)),
    drafts: readDrafts(project, change.id),
    draftsEndedAt: draftsEndedAt(project, change.id),
  };
}

function findingView(finding: Finding): FindingView {
  const { title, conclusion, status, day, knowledge, line } = finding;
  const overdue = isOpen(finding) ? overdueBy(finding, dayOf(new Date())) : undefined;
  return { title, conclusion, status, day, knowledge, overdueBy: overdue, line: line.number };
}

// Looks for everything that can be wrong. It writes nothing, and one fault never hides the next.
import { accessSync, constants, existsSync, statfsSync } from "node:fs";
import { dirname, join } from "node:path";
import { version } from "../../manifest.json";
import { lostRecordsText } from "../actions/projects/recover";
import { faultsIn } from "../protocol/artifacts/faults";
import type { Environment } from "../protocol/environment";
import { ARTIFACTS, describeFault } from "../protocol/plan/change";
import { messageOf } from "../protocol/refusal";
import { withCure, type AgentHealth } from "../protocol/views/setup";
import { readProjectState } from "../store/changes/changes";
import { isFolder, unwritable } from "../store/files/disk";
import { isStaleLock, lockPath } from "../store/files/lock";
import { isMigrationDue } from "../store/migrate/due";
import { artifactPath, awayNotice, readArtifact } from "../store/projects/artifacts";
import { artifactCopies, conflictCopies } from "../store/projects/copies";
import { isVaultMissing, requireVault, vaultMismatch, type Places } from "../store/projects/places";
import { allProjects, projectAt, siteOfPath, treeOf, type Project } from "../store/projects/project";
import { readRegistry } from "../store/projects/registry";
import { defaultSettings, readSettings } from "../store/projects/settings";
import { checkoutOf } from "../store/repository/checkout";
import { sessionsFolder } from "../store/sessions/sessions";
import { probeHealth, type Here } from "./health";
import { installedPlaces, readBundle, readListing } from "./layout";

/** Less than this cannot take a new copy of an ordinary artifact. */
const FULL_BELOW_BYTES = 64 * 1024;

export interface Diagnosis {
  /** Each names a file and its cure. */
  problems: string[];
  /** The project at `cwd`, or all of them where there is none. */
  projects: string[];
  agents: AgentHealth[];
  /** Of records that can be taken back. That is the person's choice, and so no problem. */
  offer?: string;
}

class Examination {
  readonly problems = new Set<string>();

  note(...problems: (string | undefined)[]): void {
    for (const problem of problems) if (problem) this.problems.add(problem);
  }

  attempt<Value>(read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      this.note(messageOf(error));
    }
  }
}

/** `cwd` and `startedIn` are real paths. */
export async function diagnose(
  env: Environment,
  ownFolder: string,
  cwd: string,
  startedIn?: string,
): Promise<Diagnosis> {
  const exam = new Examination();
  const unreadable = { release: version, build: readListing(ownFolder)?.build ?? "", files: {} };
  const bundle = exam.attempt(() => readBundle(ownFolder)) ?? unreadable;
  const { problems, agents } = await probeHealth(env, bundle, undefined, rootsAt(cwd, startedIn));
  exam.note(...problems.map(withCure));

  const places = exam.attempt(() => installedPlaces(env, ownFolder));
  const reachable = places && !isVaultMissing(places);
  if (places && !problems.some(({ kind }) => kind === "vault-missing")) exam.attempt(() => requireVault(places));
  exam.note(places && vaultMismatch(places));
  if (!reachable) return { problems: [...exam.problems], projects: [], agents };
  if (isMigrationDue(places)) {
    exam.note(`What an earlier release stored for ${places.bridge} is not converted yet. Run \`pace install\`.`);
    return { problems: [...exam.problems], projects: [], agents };
  }

  exam.attempt(() => examineStore(exam, places));
  const projects = exam.attempt(() => projectsAt(exam, places, cwd, startedIn)) ?? [];
  for (const project of projects) exam.attempt(() => examineProject(exam, project));
  const offer = exam.attempt(() => lostRecordsText(places));
  return { problems: [...exam.problems], projects: projects.map(({ name }) => name), agents, offer };
}

/** Where a session here would read a repository's settings. It need not be a project: with no hooks, it never became one. */
function rootsAt(cwd: string, startedIn = cwd): Here {
  const checkout = checkoutOf(cwd);
  return { roots: [checkout?.folder ?? cwd, cwd, startedIn], only: checkout !== undefined };
}

function projectsAt(exam: Examination, places: Places, cwd: string, startedIn: string | undefined): Project[] {
  if (!exam.attempt(() => readRegistry(places))) {
    return [projectAt(places, [], treeOf(places, cwd, startedIn)?.root ?? cwd)].filter((each) => each.hasArtifacts);
  }
  const project = siteOfPath(places, cwd, startedIn ?? cwd)?.project;
  return project && (project.entry ?? project.hasArtifacts) ? [project] : allProjects(places);
}

function examineStore(exam: Examination, places: Places): void {
  const { store, sharedStore } = places;
  exam.attempt(() => readSettings(places));
  exam.note(
    writeFault(store) ?? writeFault(sessionsFolder(places)),
    lockFault(store),
    ...[store, sharedStore]
      .flatMap((folder) => conflictCopies(folder, (name) => name.endsWith(".json")))
      .map(describeFault),
  );
}

function examineProject(exam: Examination, project: Project): void {
  const { places, store, artifacts } = project;
  const records = join(store, "changes");
  // A full or read-only disk is one problem, however many folders are on it.
  if (!writeFault(places.store)) exam.note(writeFault(records), writeFault(artifacts));
  exam.note(lockFault(store), awayNotice(project)?.message);
  exam.note(...[...artifactCopies(project), ...conflictCopies(records, () => true)].map(describeFault));

  for (const name of ARTIFACTS) {
    const faults = exam.attempt(() => faultsIn(name, readArtifact(project, name))) ?? [];
    exam.note(...faults.map((fault) => describeFault({ ...fault, file: artifactPath(project, name) })));
  }
  // Without its entry, a project is read past the cache, and none is written.
  const { changes, faults } = readProjectState({ ...project, entry: undefined }, defaultSettings());
  exam.note(...faults.map(describeFault));
  for (const { change } of changes.filter(({ record }) => record.closing)) {
    const message = `Closing ${change.id} was interrupted. Run \`pace close ${change.id}\` to finish it.`;
    exam.note(describeFault({ file: artifactPath(project, "task.md"), message }));
  }
}

function lockFault(folder: string): string | undefined {
  const path = lockPath(folder);
  return isStaleLock(path)
    ? `${path} was left by a process that was killed. The next change takes it over; or delete it.`
    : undefined;
}

/** `folder` need not exist yet. */
function writeFault(folder: string): string | undefined {
  if (!existsSync(folder)) return writeFault(dirname(folder));
  if (!isFolder(folder)) return `${folder} is a file, where a folder belongs. Move it away.`;
  try {
    accessSync(folder, constants.W_OK);
  } catch (cause) {
    return unwritable(folder, cause).message;
  }
  // Some network and cloud drives report no size at all.
  const { blocks, bavail, bsize } = statfsSync(folder);
  return blocks > 0 && bavail * bsize < FULL_BELOW_BYTES
    ? `${folder} is on a full disk. Free some disk space.`
    : undefined;
}

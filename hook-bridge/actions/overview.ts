// Keeps a project's overview note current. It is a convenience: nothing fails because it could not be written.
import { existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ARTIFACTS } from "../protocol/change";
import { readUnsettled } from "../protocol/findings";
import { subjectOf } from "../protocol/notes/recall";
import { isGenerated, overviewText, type OverviewFacts } from "../protocol/overview";
import { messageOf } from "../protocol/refusal";
import { latestEntries } from "../protocol/walkthrough";
import { artifactPath, readArtifact } from "../store/artifacts";
import { standingOf } from "../store/changes";
import { glance } from "../store/disk";
import { log } from "../store/log";
import { recallFor } from "../store/notes/recall";
import { isLinked, type Project } from "../store/project";
import { readSettings } from "../store/settings";

/** Writes it if a value has changed. `facts` are for a caller that has just read them. */
export function keepOverview(project: Project, facts: Partial<OverviewFacts> = {}): void {
  try {
    const place = overviewOf(project);
    if (!place) return;
    const text = overviewText(project.name, completed(project, facts), place.text);
    if (text !== place.text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n")) replace(place.path, text);
  } catch (error) {
    report(project, error);
  }
}

/** The same after looking at the notes again, which takes a while in a large vault. */
export async function refreshOverview(project: Project): Promise<void> {
  try {
    if (!overviewOf(project)) return;
    const subject = subjectOf(standingOf(project, readSettings(project.places), {}, false));
    keepOverview(project, { notes: await recallFor(project, subject) });
  } catch (error) {
    report(project, error);
  }
}

/** It is named after the project, so that `[[name]]` leads to it, unless an artifact or a person's note has that name. */
function overviewOf(project: Project): { path: string; text: string } | undefined {
  const { name, artifacts, root } = project;
  // Another machine has the receipts of a project that is not linked here, and so knows its phases better.
  if (artifacts === root || !isLinked(project) || !existsSync(artifactPath(project, "task.md"))) return undefined;
  const places = [`${name}.md`, `${name} overview.md`]
    .filter((file) => !ARTIFACTS.some((artifact) => artifact === file.toLowerCase()))
    .map((file) => ({ path: join(artifacts, file), text: glance(join(artifacts, file)) }));
  return places.find(({ text }) => isGenerated(text)) ?? places.find(({ path }) => !existsSync(path));
}

function completed(
  project: Project,
  { language, changes, findings, entries, notes }: Partial<OverviewFacts>,
): OverviewFacts {
  return {
    language: language ?? readSettings(project.places).language,
    changes: changes ?? standingOf(project, readSettings(project.places)).changes,
    findings: findings ?? readUnsettled(readArtifact(project, "findings.md")).findings,
    entries: entries ?? latestEntries(readArtifact(project, "walkthrough.md")),
    notes,
  };
}

/** Atomic, so that half a note never loses the mark. The lock library is too slow for SessionStart. */
function replace(path: string, text: string): void {
  const draft = join(dirname(path), `.overview.${process.pid}.tmp`);
  try {
    writeFileSync(draft, text);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

function report(project: Project, error: unknown): void {
  log(project.places, undefined, {
    kind: "error",
    message: `The overview of ${project.name} is out of date: ${messageOf(error)}`,
  });
}

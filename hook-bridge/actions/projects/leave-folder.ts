// A repository whose folder in the vault is a namesake's gets a project of its own, with the changes made for it here.
import { dirname, join } from "node:path";
import { archivePlan, setIndex, writePlan } from "../../protocol/artifacts/plan-edits";
import { copySection, removeSection } from "../../protocol/artifacts/take-section";
import { addTaskGroup, archiveTaskGroup, setMarker } from "../../protocol/artifacts/task-edits";
import { fileEntry } from "../../protocol/artifacts/walkthrough";
import { walkthroughEntry } from "../../protocol/messages/walkthrough-entry";
import { ARTIFACTS, type ArtifactName, type Plan } from "../../protocol/plan/change";
import type { Language } from "../../protocol/schemas/settings";
import { readChangeRecord } from "../../store/changes/changes";
import { closedIds, idsIn, readClosed } from "../../store/changes/closed";
import { loadSubmission } from "../../store/changes/submission";
import { editText, writeText } from "../../store/files/durable";
import { artifactPath, planTexts } from "../../store/projects/artifacts";
import { projectAt, type Project } from "../../store/projects/project";
import { freeName } from "../../store/projects/recognition";
import { readSettings } from "../../store/projects/settings";
import { artifactTemplate } from "../../store/projects/templates";
import { projectFolderNames } from "../../store/projects/vault-folders";
import { editRegistry } from "./registry-edits";
import { renamed } from "./rename";

interface OwnChange {
  id: string;
  title: string;
  plan: Plan;
  isApproved: boolean;
}

/** It copies first and deletes after, so that a crash leaves two copies and never none. */
export async function leaveFolder(project: Project): Promise<Project> {
  const { places, name, root, artifacts } = project;
  const { language } = readSettings(places);
  const changes = ownChanges(project);
  const registry = await editRegistry(places, (known) => {
    const entry = known.find((each) => each.name === name);
    if (!entry) return known;
    const own = freeName(name, [...known, ...projectFolderNames(places.vault).map((folder) => ({ name: folder }))]);
    const texts = ownArtifacts(project, changes, own, language);
    for (const artifact of ARTIFACTS) writeText(join(dirname(artifacts), own, artifact), texts(artifact));
    // Notes that name the old project are the namesake's from now on.
    return renamed(places, known, name, own).map((each) =>
      each.name === own ? { ...each, formerNames: entry.formerNames } : each,
    );
  });
  for (const artifact of changes.length > 0 ? (["task.md", "implementation_plan.md"] as const) : []) {
    editText(artifactPath(project, artifact), (text) => changes.reduce(removeSection, text));
  }
  return projectAt(places, registry, root);
}

function ownChanges(project: Project): OwnChange[] {
  return idsIn(project, "changes").flatMap((id) => {
    const { receipt, seen } = readChangeRecord(project, id);
    const plan = loadSubmission(project, { id }).plan ?? receipt?.plan ?? seen;
    return plan ? { id, title: plan.title, plan, isApproved: receipt !== undefined } : [];
  });
}

/** A change that the sync has overwritten is written again from the store. One that it has left is copied as it is. */
function ownArtifacts(
  project: Project,
  changes: OwnChange[],
  name: string,
  language: Language,
): (artifact: ArtifactName) => string {
  const blank = (artifact: ArtifactName): string => artifactTemplate(artifact, language, name);
  let [tasks, plans, walkthrough] = [blank("task.md"), blank("implementation_plan.md"), blank("walkthrough.md")];
  for (const closed of closedIds(project).flatMap((id) => readClosed(project, id) ?? [])) {
    const { id, plan, outcome } = closed;
    const { row, entry } = walkthroughEntry(closed, language);
    tasks = archiveTaskGroup(addTaskGroup(tasks, id, plan), id);
    plans = archivePlan(writePlan(plans, id, plan), id, plan, outcome === "abandoned" ? "-" : "x");
    walkthrough = fileEntry(walkthrough, row, entry);
  }
  const [sharedTasks, sharedPlans] = planTexts(project);
  for (const change of changes) {
    const { id, plan, isApproved } = change;
    tasks = copySection(setMarker(addTaskGroup(tasks, id, plan), id, "APPROVED", isApproved), sharedTasks, change);
    plans = copySection(setIndex(writePlan(plans, id, plan), id, plan, isApproved ? "/" : " "), sharedPlans, change);
  }
  const written: Partial<Record<ArtifactName, string>> = {
    "task.md": tasks,
    "implementation_plan.md": plans,
    "walkthrough.md": walkthrough,
  };
  return (artifact) => written[artifact] ?? blank(artifact);
}

import { appendFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Imported, PlanFormat } from "../../importers/assemble";
import { importPlan } from "../../importers/import-plan";
import { importedDraft } from "../../importers/plan-mode";
import { NOTHING_UNDONE, type UndoneEdits } from "../../protocol/plan/undone-edits";
import { RECORD_WORDS } from "../../protocol/messages/record-words";
import { within } from "../../protocol/paths";
import type { Draft } from "../../protocol/plan/draft";
import { requirePlanSize } from "../../protocol/plan/submission";
import { refusal } from "../../protocol/refusal";
import { CHANGED_WHILE_READ } from "../../protocol/refusals/changes";
import { NO_SUCH_FILE } from "../../protocol/refusals/plans";
import type { ChangeRecord } from "../../protocol/schemas/change-record";
import type { Settings } from "../../protocol/schemas/settings";
import type { ImportPreview } from "../../protocol/views/import";
import { readGateState } from "../../store/changes/changes";
import { isFile, PLATFORM, readText, realPath } from "../../store/files/disk";
import { importedPlansPath } from "../../store/projects/plan-files";
import type { Site } from "../../store/projects/project";
import { readSettings } from "../../store/projects/settings";
import { approveWritten } from "../answers/approve";
import { placePlan } from "./place-plan";
import { revisionOf } from "./revise";
import { createIn, reviseIn, type Submitted } from "./submit";
import { pickChange, transact } from "../transaction";

export type ImportResult = Submitted & Imported & { source: string; approved: boolean };

export function readPlanFile(path: string): Imported {
  if (!isFile(path)) throw refusal(NO_SUCH_FILE, { path });
  requirePlanSize(statSync(path).size, path);
  const sibling = (name: string): string | undefined => readText(join(dirname(path), name));
  return importPlan({ text: readText(path) ?? "", path, sibling });
}

/** What `importFile` would do now. It writes nothing. */
export function previewImport(site: Site, path: string): ImportPreview {
  const imported = readPlanFile(path);
  const { format, draft, warnings } = imported;
  const settings = readSettings(site.project.places);
  const source = sourceOf(site, path);
  const earlier = readGateState(site.project, settings).changes.find(({ record }) => record.source === source);
  const placed = draftOf({ ...imported, draft: placePlan(draft, site, undefined) }, source, settings);
  const undone = earlier ? revisionOf(site.project, earlier.change, placed).undone : NOTHING_UNDONE;
  const approves = approvesAtOnce(settings, format, earlier?.record);
  return { draft, warnings, revises: earlier?.change.id, undone, approves };
}

/**
 * Importing a file again revises the change that came from it, while that is live. `agreed` are the hand edits that a
 * person has seen in the preview, and lets it undo.
 */
export function importFile(
  site: Site,
  path: string,
  { session, startedIn, agreed }: { session?: string; startedIn?: string; agreed?: UndoneEdits } = {},
): Promise<ImportResult> {
  const read = readPlanFile(path);
  const imported = { ...read, draft: placePlan(read.draft, site, startedIn) };
  const source = sourceOf(site, path);

  return transact(site.project, session, (transaction) => {
    const { project, projectState, settings } = transaction;
    const draft = draftOf(imported, source, settings);
    const earlier = projectState.changes.find(({ record }) => record.source === source);
    if (
      earlier &&
      agreed &&
      JSON.stringify(revisionOf(project, earlier.change, draft).undone) !== JSON.stringify(agreed)
    ) {
      throw refusal(CHANGED_WHILE_READ, { id: earlier.change.id });
    }
    const submitted = earlier
      ? reviseIn(transaction, pickChange(projectState, earlier.change.id), draft, session, agreed !== undefined)
      : createIn(transaction, draft, false, session);

    transaction.record(submitted.id, { source });
    appendFileSync(importedPlansPath({ ...site, project }), `${basename(path)}\n`);
    const approved = approvesAtOnce(settings, imported.format, earlier?.record);
    if (approved) approveWritten(transaction, submitted.id, { door: "import" });
    return { ...imported, ...submitted, source, approved };
  });
}

function draftOf(imported: Imported, source: string, { language }: Settings): Draft {
  const { prose, ...rest } = importedDraft(imported);
  return { ...rest, prose: `${RECORD_WORDS[language].source}: \`${source}\`\n\n${prose}` };
}

function sourceOf({ checkout }: Site, path: string): string {
  return within(checkout, realPath(path), PLATFORM) ?? realPath(path);
}

/** What the person has taken back, or commented on, is theirs to approve again. */
function approvesAtOnce(settings: Settings, format: PlanFormat, earlier: ChangeRecord | undefined): boolean {
  return settings.autoApproveImports && format === "superpowers" && !earlier?.seen;
}

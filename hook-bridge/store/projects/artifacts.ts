import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { version } from "../../../manifest.json";
import { readBoard } from "../../protocol/artifacts/board";
import { LINK_NOTE } from "../../protocol/artifacts/link-note";
import { hasWikilinkIndex } from "../../protocol/artifacts/shape";
import { latestEntries } from "../../protocol/artifacts/walkthrough";
import { TASK_STATUSES } from "../../protocol/markdown/box-status";
import { type ArtifactName, type Board } from "../../protocol/plan/change";
import { sentenceSchema } from "../../protocol/schemas/sentence";
import { refusal, Refusal, stated, type Stated } from "../../protocol/refusal";
import {
  FOLDER_OF_NAMESAKE,
  LATER_LAYOUT,
  LIVE_PART_TOO_LARGE,
  PLAN_FILES_MISSING,
} from "../../protocol/refusals/projects";
import { planSchema } from "../../protocol/schemas/change-record";
import { ifWritable, isFolder, readOrEmpty, readText, stampOf } from "../files/disk";
import { readDisposable, writeDisposable } from "../files/json-file";
import { hasLostFolder } from "./namesakes";
import type { Project } from "./project";
import { readFilterTag, tasksSettingsPath } from "./tasks-filter";

const PLAN_FILES: ArtifactName[] = ["task.md", "implementation_plan.md"];
const LIVE_LIMIT_BYTES = 5 * 1024 * 1024;

export function artifactPath({ artifacts }: Project, name: ArtifactName): string {
  return join(artifacts, name);
}

/** Empty if the file does not exist. */
export function readArtifact(project: Project, name: ArtifactName): string {
  const path = artifactPath(project, name);
  const text = readText(path) ?? "";
  // No character takes more than three bytes, so most files need no measuring.
  if (text.length * 3 > LIVE_LIMIT_BYTES) {
    const archive = /^[ \t]{0,8}<!-- ?ARCHIVE ?-->[ \t]*$/im.exec(text)?.index;
    if (Buffer.byteLength(text.slice(0, archive)) > LIVE_LIMIT_BYTES) {
      throw refusal(LIVE_PART_TOO_LARGE, { path });
    }
  }
  return text;
}

/** The two files in which the IDs of changes and tasks stand: task.md, then implementation_plan.md. */
export function planTexts(project: Project): [string, string] {
  return [readArtifact(project, "task.md"), readArtifact(project, "implementation_plan.md")];
}

/** Throws for the layout of PACEflow 6 and later, which an edit of ours would damage. */
export function requireOurLayout(project: Project): void {
  const indexed = (name: ArtifactName): boolean => hasWikilinkIndex(readOrEmpty(artifactPath(project, name)));
  if (isFolder(`${project.artifacts}/changes`) && (indexed("task.md") || indexed("implementation_plan.md"))) {
    throw refusal(LATER_LAYOUT, { folder: project.artifacts });
  }
}

export function missingPlanFiles(project: Project): string[] {
  return PLAN_FILES.filter((name) => !existsSync(`${project.artifacts}/${name}`));
}

/** Why its plans cannot be read now. Files that were in the vault may come back, and a second set would reuse their IDs. */
export function awayNotice(project: Project): Required<Stated> | undefined {
  const { artifacts, root, entry, earlier } = project;
  if (hasLostFolder(project)) return stated(FOLDER_OF_NAMESAKE, { folder: artifacts });
  const missing = artifacts === root ? [] : missingPlanFiles(project);
  if (missing.length === 0 || ((entry ?? earlier)?.id === undefined && !existsSync(join(artifacts, LINK_NOTE))))
    return undefined;
  return stated(PLAN_FILES_MISSING, { folder: artifacts, missing });
}

export function requirePlanFiles(project: Project): void {
  const away = awayNotice(project);
  if (away) throw new Refusal(away);
}

export function loadBoard(project: Project): Board {
  requirePlanFiles(project);
  requireOurLayout(project);
  const read = (taskText: string, planText: string): Board => {
    const [board, filterTag] = [readBoard(taskText, planText), readFilterTag(project)];
    return filterTag ? { ...board, changes: board.changes.map((change) => ({ ...change, filterTag })) } : board;
  };
  return derive(project, "board.json", PLAN_FILES, boardSchema, read, tasksSettingsPath(project));
}

export function loadLatestEntries(project: Project): string[] {
  return derive(project, "entries.json", ["walkthrough.md"], z.array(z.string()), latestEntries);
}

/** Artifacts are read once after each edit, and not by every hook. */
function derive<Value>(
  project: Project,
  cache: string,
  names: ArtifactName[],
  schema: z.ZodMiniType<Value>,
  read: (...texts: string[]) => Value,
  settingsFile?: string,
): Value {
  const stamps = [...names.map((name) => artifactPath(project, name)), settingsFile].map((path) =>
    path ? stampOf(path) : "",
  );
  const key = project.entry && !stamps.includes(undefined) ? [version, ...stamps].join() : undefined;
  const path = join(project.store, cache);
  const cached = key && readDisposable(readOrEmpty(path), z.object({ key: z.string(), value: schema }));
  if (cached && cached.key === key) return cached.value;

  const value = read(...names.map((name) => readArtifact(project, name)));
  if (key) ifWritable(() => writeDisposable(path, { key, value }));
  return value;
}

const boardSchema: z.ZodMiniType<Board> = z.object({
  changes: z.array(
    z.object({
      ...planSchema.shape,
      id: z.string(),
      notes: z.string(),
      filterTag: z.optional(z.string()),
      index: z.optional(z.enum(TASK_STATUSES)),
      after: z.optional(z.object({ id: z.string(), index: z.optional(z.enum(TASK_STATUSES)) })),
      markers: z.object({ approved: z.boolean(), verified: z.boolean() }),
    }),
  ),
  faults: z.array(
    z.object({
      file: z.string(),
      line: z.optional(z.number()),
      message: z.string(),
      sentence: z.optional(sentenceSchema),
      blocking: z.optional(z.boolean()),
      change: z.optional(z.string()),
    }),
  ),
});

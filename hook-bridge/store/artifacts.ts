import { join } from "node:path";
import * as z from "zod/mini";
import { version } from "../../manifest.json";
import { readBoard } from "../protocol/board";
import { FAULT_KINDS, TASK_STATUSES, type ArtifactName, type Board } from "../protocol/change";
import { planSchema } from "../protocol/records";
import { Refusal } from "../protocol/refusal";
import { hasWikilinkIndex } from "../protocol/shape";
import { glance, ifWritable, isFolder, readText, stampOf } from "./disk";
import { readDisposable, writeDisposable } from "./json-file";
import type { Project } from "./project";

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
      throw new Refusal(`${path}: The live part is over the limit of 5 MB. Move what is finished below ARCHIVE.`);
    }
  }
  return text;
}

/** Throws for the layout of PACEflow 6 and later, which an edit of ours would damage. */
export function requireOurLayout(project: Project): void {
  const indexed = (name: ArtifactName): boolean => hasWikilinkIndex(glance(artifactPath(project, name)));
  if (isFolder(join(project.artifacts, "changes")) && (indexed("task.md") || indexed("implementation_plan.md"))) {
    throw new Refusal(
      `${project.artifacts} has a later PACEflow layout (a changes/ folder with wikilink indexes), which is left untouched. ` +
        "The person can move those files away to start afresh, or switch this project off with /pace disable.",
    );
  }
}

/** The artifacts are read once after each edit, and not on every tool call. */
export function loadBoard(project: Project): Board {
  requireOurLayout(project);
  const read = (): Board =>
    readBoard(readArtifact(project, "task.md"), readArtifact(project, "implementation_plan.md"));
  const stamps = (["task.md", "implementation_plan.md"] as const).map((name) => stampOf(artifactPath(project, name)));
  if (!project.entry || stamps.includes(undefined)) return read();

  const path = join(project.store, "board.json");
  const key = [version, ...stamps].join();
  const cached = readDisposable(glance(path), cacheSchema());
  if (cached?.key === key) return cached;
  const board = read();
  ifWritable(() => writeDisposable(path, { key, ...board }));
  return board;
}

function cacheSchema(): z.ZodMiniType<Board & { key: string }> {
  return z.object({
    key: z.string(),
    changes: z.array(
      z.object({
        ...planSchema.shape,
        id: z.string(),
        index: z.optional(z.enum(TASK_STATUSES)),
        markers: z.object({ approved: z.boolean(), verified: z.boolean() }),
      }),
    ),
    faults: z.array(
      z.object({
        file: z.string(),
        line: z.optional(z.number()),
        message: z.string(),
        kind: z.optional(z.enum(FAULT_KINDS)),
        value: z.optional(z.string()),
        blocking: z.optional(z.boolean()),
        change: z.optional(z.string()),
      }),
    ),
  });
}

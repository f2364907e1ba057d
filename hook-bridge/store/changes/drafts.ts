// Comments that the person has written and not sent. They are kept here so that an answer by any door takes them along.
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { isAnotherPlan, partsOf, type PlanWords } from "../../protocol/plan/plan-parts";
import { commentSchema, type ReviewComment } from "../../protocol/schemas/answer";
import { readOrEmpty } from "../files/disk";
import { readDisposable, writeDisposable } from "../files/json-file";
import { withQuotes, withReferences } from "../files/quotes";
import { loadBoard } from "../projects/artifacts";
import type { Project } from "../projects/project";
import { fileNameOf } from "../sessions/sessions";

const draftsSchema = z.object({
  comments: z.array(commentSchema),
  /** The parts of the live plan that they are about, and when they were kept. */
  plan: z.optional(z.object({ parts: z.array(z.string()), at: z.number() })),
});

function draftsPath({ store }: Project, id: string): string {
  return join(store, "changes", `${fileNameOf(id)}.drafts.json`);
}

function storedDrafts(project: Project, id: string): z.infer<typeof draftsSchema> | undefined {
  return readDisposable(readOrEmpty(draftsPath(project, id)), draftsSchema);
}

export function readDrafts(project: Project, id: string): ReviewComment[] {
  const stored = draftsEndedAt(project, id) === undefined ? (storedDrafts(project, id)?.comments ?? []) : [];
  return stored.map((comment) => withQuotes(project.places.data, comment));
}

export function keepDrafts(project: Project, id: string, comments: ReviewComment[]): void {
  if (comments.length === 0) return rmSync(draftsPath(project, id), { force: true });
  const plan = livePlan(project, id);
  writeDisposable(draftsPath(project, id), {
    comments: comments.map((comment) => withReferences(project.places.data, comment)),
    plan: plan && { parts: partsOf(plan), at: Date.now() },
  });
}

/** When the drafts were last kept, if they were about a deleted plan whose ID has been typed again. */
export function draftsEndedAt(project: Project, id: string): number | undefined {
  const earlier = storedDrafts(project, id)?.plan;
  const plan = earlier && livePlan(project, id);
  return plan && isAnotherPlan(plan, earlier.parts) ? earlier.at : undefined;
}

function livePlan(project: Project, id: string): PlanWords | undefined {
  return loadBoard(project).changes.find((change) => change.id === id);
}

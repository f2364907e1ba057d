// Release 0.1.0 kept only the latest comments on a plan, as `review`.
import * as z from "zod/mini";
import { samePlan } from "../../../protocol/plan/meaning";
import { planSchema } from "../../../protocol/schemas/change-record";
import type { Places } from "../../projects/places";
import { convertRecords, liveChanges, projectsIn } from "../convert";

const recordSchema = z.looseObject({
  review: z.object({ at: z.number(), comments: z.array(z.looseObject({})) }),
  seen: z.optional(planSchema),
  answers: z.optional(z.array(z.unknown())),
});

export function convertComments(copy: Places): void {
  for (const project of projectsIn(copy)) {
    const changes = liveChanges(project);
    convertRecords(project, recordSchema, ({ review, ...record }, id) => {
      const change = changes.find((live) => live.id === id);
      const comments = review.comments.map((comment, index) => ({ ...comment, number: index + 1 }));
      const resubmitted = !record.seen || (change !== undefined && !samePlan(record.seen, change));
      const answer = { kind: "changes-requested", at: review.at, door: "obsidian", comments, resubmitted };
      return { ...record, answers: record.answers ?? [answer] };
    });
  }
}

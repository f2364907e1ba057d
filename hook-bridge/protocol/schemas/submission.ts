// What the agent itself wrote of a change. Whatever else the artifacts say of it was typed by hand.
import * as z from "zod/mini";
import { TASK_STATUSES } from "../markdown/box-status";
import { planSchema } from "./change-record";

const agentReasons = z.record(z.string(), z.object({ status: z.enum(TASK_STATUSES), reason: z.string() }));
/** The tasks that the agent blocked or skipped, by ID. */
export type TaskReasons = z.infer<typeof agentReasons>;

export const submissionSchema = z.object({
  /** Missing for one that was typed by hand. */
  plan: z.optional(planSchema),
  agentReasons: agentReasons,
  /** The hand edits that the agent has been warned its revision would undo. */
  told: z.optional(z.array(z.string())),
});
export type Submission = z.infer<typeof submissionSchema>;

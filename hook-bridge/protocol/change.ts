/** A box's character: not started, under way, done, blocked, skipped. */
export type TaskStatus = " " | "/" | "x" | "!" | "-";

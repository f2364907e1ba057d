// In an agent's sandbox the store cannot be written, so a command that must write it is left for the hook.
import { shellOf } from "../agents/all";
import { errandNotice } from "../protocol/messages/errand-notice";
import { runtime } from "../runtime/runtime";
import { hasCode, ifWritable } from "../store/files/disk";
import { leaveErrand, openOutbox } from "../store/sessions/outbox";
import type { CommandRun } from "./command";

export interface ErrandPost {
  /** To be printed, since it tells the hook where to look. */
  notice: string;
  /** Leaves the running command, with its input. */
  leave(input: string | undefined): void;
}

/** Undefined unless `error` is a sandbox's refusal of a write, and the sandbox has a folder that can be written. */
export function errandPostFor({ session, env, words }: CommandRun, error: unknown): ErrandPost | undefined {
  const isRefused = hasCode(error, "EROFS", "EPERM", "EACCES") && shellOf(env)?.sandboxed && !env.PACE_ERRAND_FOR;
  const outbox = session && isRefused ? ifWritable(() => openOutbox(session)) : undefined;
  if (outbox === undefined) return undefined;
  return {
    notice: errandNotice(outbox),
    leave: (input) => leaveErrand(outbox, { args: words, cwd: runtime().cwd(), input }),
  };
}

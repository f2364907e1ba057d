// The line by which a sandboxed `pace` tells the model, and the hook that reads its output, where it has left an errand.

/** The outbox's name starts so. The sandbox chooses the folder that it is in. */
export const OUTBOX_PREFIX = "pace-outbox-";

const NOTICE = new RegExp(`PACE's hook takes it from (.*${OUTBOX_PREFIX}[\\w-]+) and gives the result`);

export function errandNotice(outbox: string): string {
  return `This shell cannot write PACE's records. PACE's hook takes it from ${outbox} and gives the result. If none follows, nothing was recorded.`;
}

export function outboxNamedIn(output: string): string | undefined {
  return output.includes(OUTBOX_PREFIX) ? NOTICE.exec(output)?.[1] : undefined;
}

export const VERIFY_ALONE =
  "In the sandbox, `pace verify` or `pace prove` counts only in a command of its own, or with other `pace` commands. Run the rest apart.";

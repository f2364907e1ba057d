// A prompt may become the comment for which a closed change is reopened.
import { withoutCodeBlocks } from "../../protocol/markdown/code-spans";
import { redact } from "../../protocol/redact";
import { clip } from "../../protocol/words";
import { ifWritable } from "../../store/files/disk";
import { isOnDefaultBranch } from "../../store/repository/branches";
import { keepRequest, lastRequest } from "../../store/work/reopen-prompts";
import type { Call } from "../call";

const LONGEST = 600;

/** It stays on this computer, and is kept only on a branch, where a change can be reopened. */
export function noteRequest(call: Call, prompt: string): void {
  const { id, places } = call;
  const site = call.active();
  if (id === undefined || !site) return;
  const isRequest = !/^\s*(?:\/pace\b|PACE:)/i.test(prompt) && !isOnDefaultBranch(site.checkout);
  ifWritable(() => keepRequest(places, id, isRequest ? clip(prompt, 10 * LONGEST) : undefined));
}

/** Fit for the vault. What follows the first line is often pasted code or output, so it is left out. */
export function requestOf({ places, id = "" }: Call): string | undefined {
  const request = redact(withoutCodeBlocks(lastRequest(places, id) ?? "")).trim();
  return clip(request.replace(/\r?\n[^]*/, "\n…"), LONGEST) || undefined;
}

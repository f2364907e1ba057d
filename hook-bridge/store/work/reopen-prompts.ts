// What a question at a permission prompt needs, in this computer's data: a session's last request, and the call that waits.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { reopenPromptSchema, type ReopenPrompt } from "../../protocol/schemas/reopening";
import { readOrEmpty } from "../files/disk";
import { readDisposable, writeDisposable } from "../files/json-file";
import type { Places } from "../projects/places";
import { fileNameOf } from "../sessions/sessions";
import { privateFolder, workFolder } from "./contents";

/** Without one, the last is forgotten. */
export function keepRequest(places: Places, session: string, request: string | undefined): void {
  const path = pathOf(places, session, "request");
  if (request !== undefined) write(places, path, { request });
  else if (existsSync(path)) rmSync(path, { force: true });
}

export function lastRequest(places: Places, session: string): string | undefined {
  return readDisposable(readOrEmpty(pathOf(places, session, "request")), z.object({ request: z.string() }))?.request;
}

export function keepPrompt(places: Places, call: string, prompt: ReopenPrompt): void {
  write(places, pathOf(places, prompt.session, `call-${call}`), prompt);
}

/** It counts once. */
export function takePrompt(places: Places, session: string, call: string): ReopenPrompt | undefined {
  const path = pathOf(places, session, `call-${call}`);
  if (!existsSync(path)) return undefined;
  const prompt = readDisposable(readOrEmpty(path), reopenPromptSchema);
  rmSync(path, { force: true });
  return prompt;
}

function write(places: Places, path: string, value: object): void {
  privateFolder(places, "reopening");
  writeDisposable(path, value);
}

function pathOf(places: Places, session: string, name: string): string {
  return join(workFolder(places), "reopening", `${fileNameOf(session)}.${fileNameOf(name)}.json`);
}

import type { Control } from "../control";
import { TEXT } from "./strings";

const TRIES = 100;
const RETRY_MS = 50;

/** The actions write past the Vault API, so Obsidian learns of a new file a moment later. `line` counts from 1. */
export async function openWhenSeen({ app }: Control, path: string, line?: number): Promise<void> {
  for (let tries = 0; tries < TRIES; tries++) {
    const file = app.vault.getFileByPath(path.normalize("NFC"));
    if (file) return app.workspace.getLeaf().openFile(file, line === undefined ? {} : { eState: { line: line - 1 } });
    await new Promise((resolve) => window.setTimeout(resolve, RETRY_MS));
  }
  throw new Error(TEXT.notSeen(path));
}

// The store is converted in a copy outside the vault. Only a copy that is whole is written back, as often as it takes.
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { parseJson } from "../../protocol/json";
import { FORMAT_VERSION } from "../../protocol/schemas/version";
import { movePath } from "../files/move-path";
import { replaceFile } from "../files/replace-file";
import { isVaultMissing, type Places } from "../projects/places";
import { copiesFolder, isFormat1, isStoreInFormat1 } from "./due";
import { STEPS } from "./steps";
import { copyStoreFile, isDisposable, storeFiles } from "../projects/store-files";

export function convertStore(places: Places, keepLock: () => void): void {
  const folder = copiesFolder(places);
  const whole = join(folder, "whole");
  if (isStoreInFormat1(places) && !existsSync(whole)) {
    const draft = join(folder, crypto.randomUUID());
    mkdirSync(draft, { recursive: true, mode: 0o700 });
    convertCopy(places, draft, keepLock);
    movePath(draft, whole);
  }
  if (existsSync(whole)) {
    if (isVaultMissing(places)) return;
    if (existsSync(places.store)) writeBack(whole, places.store, keepLock);
    // Half a copy must never pass for a whole one.
    movePath(whole, join(folder, "done"));
  }
  rmSync(folder, { recursive: true, force: true });
}

function convertCopy(places: Places, copy: string, keepLock: () => void): void {
  const { store } = places;
  for (const file of storeFiles(store).filter((each) => !isDisposable(each))) {
    copyStoreFile(join(store, file), join(copy, file), false);
    keepLock();
  }
  for (const step of STEPS) {
    step({ ...places, store: copy });
    keepLock();
  }
  for (const file of storeFiles(copy)) {
    const path = join(copy, file);
    const { atime, mtime } = statSync(existsSync(join(store, file)) ? join(store, file) : path);
    replaceFile(path, withVersionRaised(file, readFileSync(path)), { flush: true });
    utimesSync(path, atime, mtime);
    keepLock();
  }
}

/** What cannot be read stays as it is, for the person to mend. */
function withVersionRaised(file: string, bytes: Buffer): string | Buffer {
  const raised = (text: string, indent?: number): string | undefined => {
    const value = parseJson(text);
    return isFormat1(value) ? JSON.stringify({ ...value, version: FORMAT_VERSION }, undefined, indent) : undefined;
  };
  if (/\.jsonl(?:\.1)?$/.test(file)) return bytes.toString().replace(/[^\n]+/g, (line) => raised(line) ?? line);
  return file.endsWith(".json") ? (raised(bytes.toString(), 2)?.concat("\n") ?? bytes) : bytes;
}

function writeBack(copy: string, store: string, keepLock: () => void): void {
  const files = new Set(storeFiles(copy));
  for (const file of storeFiles(store)) if (!files.has(file)) rmSync(join(store, file), { force: true });
  for (const file of files) {
    copyStoreFile(join(copy, file), join(store, file), true);
    keepLock();
  }
}

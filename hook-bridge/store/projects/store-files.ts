// The files of a store as a whole, for whatever copies one.
import { readFileSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { entriesOf } from "../files/disk";
import { replaceFile } from "../files/replace-file";

/** The settings are read by every computer, whatever its release, and locks belong to a running process. */
const LEFT_ALONE = /^(?:settings[^/]*\.json|\.gitignore|installs|(?:projects\/[^/]+\/)?lock(?:-takeover\.lock)?)$/;
/** What is made again when it is needed, and what a killed write has left. */
const DISPOSABLE = /^projects\/[^/]+\/(?:board\.json$|entries\.json$|summaries\/|compared\/)|\.\d+\.tmp$/;

const REGISTRY = "projects.json";

/** Paths from `store`, with the registry last. */
export function storeFiles(store: string): string[] {
  return filesUnder(store, "").sort((one, other) => Number(one === REGISTRY) - Number(other === REGISTRY));
}

export function isDisposable(file: string): boolean {
  return DISPOSABLE.test(file);
}

/** With its time, by which sessions and logs count as recent. */
export function copyStoreFile(from: string, to: string, flush: boolean): void {
  const { atime, mtime } = statSync(from);
  replaceFile(to, readFileSync(from), { flush });
  utimesSync(to, atime, mtime);
}

function filesUnder(store: string, folder: string): string[] {
  return entriesOf(join(store, folder)).flatMap((entry) => {
    const file = folder + entry.name;
    if (LEFT_ALONE.test(file)) return [];
    return entry.isDirectory() ? filesUnder(store, `${file}/`) : entry.isFile() ? [file] : [];
  });
}

// Release 0.1.0 kept one store for every computer, in `.pace` itself. Release 0.2.0 let a computer that was alone there
// claim it. Each now takes its own share into its own folder, still in format 1.
import { existsSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { parseJson } from "../../protocol/json";
import { namesIn, readOrEmpty } from "../files/disk";
import { writeText } from "../files/durable";
import { movePath } from "../files/move-path";
import type { Places } from "../projects/places";
import { rootOf } from "../projects/registry";
import { firstReleaseMark, isStoreInFormat1, isStoreShared } from "./due";
import { entriesIn, foreignEvents, keepOwnShare } from "./own-share";
import { copyStoreFile, isDisposable, storeFiles } from "../projects/store-files";

const CLAIM = ".keeps-top-level";
const RECORD = /^(projects\/[^/]+)\/(?:changes|closed)\/([\w-]+\.json)$/;

export function leaveSharedStore(places: Places, keepLock: () => void): void {
  if (places.vault === undefined || !existsSync(firstReleaseMark(places))) return;
  const shared = { ...places, store: places.sharedStore };
  const claim = places.store + CLAIM;
  const isContested = namesIn(dirname(claim)).some((name) => name.endsWith(CLAIM) && name !== basename(claim));
  if (isStoreShared(places)) {
    if (!isContested && foreignEvents(shared).length === 0) writeText(claim, "");
    takeShare(shared, places.store, !isContested && existsSync(claim), keepLock);
  }
  if (!isStoreInFormat1(places)) return;

  const isAllHere = entriesIn(shared).every((entry) => entry.roots.length <= 1 && rootOf(entry) !== undefined);
  if (!isContested && existsSync(claim) && isAllHere && foreignEvents(shared).length === 0) {
    const names = new Set(storeFiles(shared.store).map((file) => file.replace(/\/.*/, "")));
    for (const name of names) rmSync(join(shared.store, name), { recursive: true, force: true });
  } else dropCheckOutput(places);
  rmSync(claim, { force: true });
}

/** The folder appears whole, since its being there is what moves the store. */
function takeShare(shared: Places, store: string, isAllOwn: boolean, keepLock: () => void): void {
  const draft = join(dirname(store), `.${basename(store)}.tmp`);
  rmSync(draft, { recursive: true, force: true });
  for (const file of storeFiles(shared.store).filter((each) => !isDisposable(each))) {
    copyStoreFile(join(shared.store, file), join(draft, file), true);
    keepLock();
  }
  if (!isAllOwn) keepOwnShare({ ...shared, store: draft });
  movePath(draft, store);
}

/** Another computer may still read these records, so they stay in its format, without the output that is ours. */
function dropCheckOutput({ store, sharedStore }: Places): void {
  for (const file of storeFiles(sharedStore)) {
    const [, project = "", name] = RECORD.exec(file) ?? [];
    if (!name || !["changes", "closed"].some((folder) => existsSync(join(store, project, folder, name)))) continue;
    const record = parseJson(readOrEmpty(join(sharedStore, file)));
    const blanked = JSON.stringify(record, (key, value: unknown) => (key === "tail" ? "" : value));
    if (blanked !== JSON.stringify(record)) writeText(join(sharedStore, file), `${blanked}\n`);
  }
}

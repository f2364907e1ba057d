// A session's errands, one file each, in the temporary folder that its sandbox may write.
import { mkdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { OUTBOX_PREFIX } from "../../protocol/messages/errand-notice";
import { errandSchema, type Errand } from "../../protocol/schemas/errand";
import { runtime, tempFolder } from "../../runtime/runtime";
import { entriesOf, readOrEmpty } from "../files/disk";
import { jsonText, readDisposable } from "../files/json-file";
import { replaceFile } from "../files/replace-file";
import { fileNameOf } from "./sessions";

export interface LeftErrand extends Errand {
  path: string;
  /** By the file system's clock, which the sandbox cannot set. */
  leftAt: number;
}

const FILE_NAME = /^\d+-\d+\.errand$/;

/** For the session's shell. Gives the folder. */
export function openOutbox(session: string): string {
  const outbox = join(tempFolder(), OUTBOX_PREFIX + fileNameOf(session));
  mkdirSync(outbox, { recursive: true, mode: 0o700 });
  return outbox;
}

export function isOutboxOf(folder: string, session: string): boolean {
  return basename(folder) === OUTBOX_PREFIX + fileNameOf(session);
}

export function leaveErrand(outbox: string, errand: Errand): void {
  replaceFile(join(outbox, `${Date.now()}-${runtime().pid}.errand`), jsonText(errand));
}

/** Oldest first. */
export function errandsIn(outbox: string): LeftErrand[] {
  return entriesOf(outbox)
    .filter((entry) => entry.isFile() && FILE_NAME.test(entry.name))
    .map(({ name }) => join(outbox, name))
    .sort()
    .flatMap((path) => {
      const errand = readDisposable(readOrEmpty(path), errandSchema);
      const leftAt = statSync(path, { throwIfNoEntry: false })?.ctimeMs;
      return errand && leftAt !== undefined ? [{ ...errand, path, leftAt }] : [];
    });
}

// Names for a checkout's content, with or without some files swapped. A commit does not change them.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { isSource } from "../../protocol/plan/scope";
import { isTestFile } from "../../protocol/work/flags/tests/test-files";
import type { Content } from "../../protocol/work/merge";
import { git } from "../repository/git";
import { readFileNow } from "./contents";

/** Git's ID for the content of each file, by path. */
export type Blobs = Map<string, string>;

/** Untracked files count if they are source, tests or `written`, since checks leave reports. Undefined without git. */
export function blobsOf(checkout: string, written: string[]): Blobs | undefined {
  const list = (...options: string[]): string[] | undefined =>
    git(checkout, ["ls-files", "-z", ...options])
      ?.split("\0")
      .filter(Boolean);
  const [staged, modified, untracked] = [list("--stage", "-v"), list("-m"), list("-o", "--exclude-standard")];
  if (!staged || !modified || !untracked) return undefined;
  const rows = staged.map((row) => /^(\S) \d+ (\w+) \d\t([^]*)/.exec(row) ?? []);
  const blobs: Blobs = new Map(rows.map(([, , id = "", path = ""]) => [path, id]));
  const overlooked = rows.flatMap(([, mark, , path = ""]) => (mark === "H" ? [] : [path]));
  const counted = untracked.filter((path) => isSource(path) || isTestFile(path));
  for (const path of new Set([...modified, ...overlooked, ...counted, ...written])) {
    const id = idOfFile(join(checkout, path));
    if (id === undefined) blobs.delete(path);
    else blobs.set(path, id);
  }
  return blobs;
}

/** `facts` are whatever else an answer depends on. */
export function contentKey(blobs: Blobs, swaps: Map<string, Content>, facts: unknown): string {
  const swapped = new Map(blobs);
  for (const [path, content] of swaps) {
    if (content) swapped.set(path, blobId(Buffer.from(content.bytes, "latin1")));
    else swapped.delete(path);
  }
  const files = [...swapped].map(([path, id]) => `${path}\0${id}`).sort();
  return createHash("sha256")
    .update(JSON.stringify([facts, files]))
    .digest("base64url")
    .slice(0, 22);
}

/** A large file goes by its size and time. */
function idOfFile(path: string): string | undefined {
  const reading = readFileNow(path);
  return reading.bytes ? blobId(reading.bytes) : reading.version?.hash;
}

function blobId(bytes: Buffer): string {
  return createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

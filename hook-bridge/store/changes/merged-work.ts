// Whether what a change wrote in one checkout is in another.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isProse } from "../../protocol/plan/scope";
import { chainsWithWork, type Chain } from "../../protocol/work/chain";
import { merge, sameContent } from "../../protocol/work/merge";
import { isFile } from "../files/disk";
import { toDisk } from "../work/chains";
import { changedFiles } from "../work/changed-files";
import { contentNow, hasVersion, readContent } from "../work/contents";
import type { LoggedChange } from "./checked-content";

function workOf({ entries }: LoggedChange, checkout: string): Chain[] {
  return chainsWithWork(entries.filter((entry) => entry.checkout === checkout));
}

/** Whether all that was written in `from` is in `into` too, perhaps beside other edits. */
export function isMerged(logged: LoggedChange, from: string, into: string): boolean {
  return workOf(logged, from).every(({ file, entries }) => {
    const [source, target] = [contentNow(join(from, file)), contentNow(join(into, file))];
    if (source === undefined || target === undefined) return isSameFile(join(from, file), join(into, file));
    const before = entries[0]?.before;
    const base = before === undefined ? undefined : readContent(logged.project.places, before);
    if (base === undefined) return sameContent(source, target);
    const { content, conflict } = merge(target, base, source);
    return !conflict && sameContent(content, target);
  });
}

/** The files that the change wrote in `from`, which may be gone, by whether any of `folders` has some of that work. */
export function workIn(logged: LoggedChange, from: string, folders: string[]): Record<"present" | "lacking", string[]> {
  const chains = workOf(logged, from).filter(({ file }) => logged.isChecked(from, file, true));
  const isPresent = (chain: Chain): boolean =>
    folders.some((folder) => changedFiles(logged.project.places, [toDisk(chain, folder)]).length > 0);
  const present = new Set(chains.filter(isPresent).map(({ file }) => file));
  return { present: [...present], lacking: chains.flatMap(({ file }) => (present.has(file) ? [] : file)) };
}

/** Whether there is code on record, and each file of it is in `checkout` as it was before the change began. */
export function isAbsent(logged: LoggedChange, checkout: string): boolean {
  const chains = chainsWithWork(logged.entries).filter(({ file }) => !isProse(file));
  const isAsBefore = ({ file, entries: [first] }: Chain): boolean =>
    first?.before !== undefined && hasVersion(join(checkout, file), first.before);
  return chains.length > 0 && chains.every(isAsBefore);
}

/** For files that are too large to keep. */
function isSameFile(one: string, other: string): boolean {
  return isFile(one) && isFile(other) && readFileSync(one).equals(readFileSync(other));
}

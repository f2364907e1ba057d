// A chain as the few steps whose contents need to be read.
import type { Version } from "../schemas/work";
import { isOwn, type Entry } from "./entries";
import type { Content } from "./merge";

/** Undefined for a version whose content is not kept. */
export type ReadContent = (version: Version) => Content | undefined;

export interface Step {
  /** It stands for all the entries of the step. */
  entry: Entry;
  content: Content;
}

/**
 * Of entries that are alike and follow one another, only the last counts, and any that somebody else comes back to,
 * as a rewind does. None is joined across `since`.
 */
export function runsOf(entries: Entry[], since = Infinity): Entry[] {
  const kindOf = ({ origin, tasks, during, unplanned, id, at = 0 }: Entry): string =>
    [origin, tasks, during, unplanned, id === "", at > since].join("\n");
  const returnedTo = new Set(entries.flatMap((entry) => (isOwn(entry) ? [] : (entry.after?.hash ?? []))));
  return entries.filter((entry, index) => {
    const next = entries[index + 1];
    return !next || kindOf(entry) !== kindOf(next) || (isOwn(entry) && returnedTo.has(entry.after?.hash ?? ""));
  });
}

/** Where a content is not kept, the entries on both sides of it make one step. */
export function* stepsOf(runs: Entry[], read: ReadContent): Generator<Step> {
  let joined: Entry[] = [];
  for (const entry of runs) {
    joined.push(entry);
    const content = entry.after === undefined ? undefined : read(entry.after);
    if (content === undefined) continue;
    yield { entry: standIn(joined, entry), content };
    joined = [];
  }
}

/** Lines that may be the agent's and may be another's are found. */
function standIn(joined: Entry[], last: Entry): Entry {
  const own = joined.filter(isOwn);
  const latest = own.at(-1);
  if (!latest || joined.length === 1) return last;
  const origin = joined.every((entry) => entry.origin === "named") ? "named" : "found";
  return { ...latest, origin, after: last.after, tasks: [...new Set(own.flatMap(({ tasks }) => tasks))] };
}

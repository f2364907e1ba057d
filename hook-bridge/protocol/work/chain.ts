// Each file's entries, from where the change began to its latest state, with no gap.
import { sameVersion, type Version } from "../schemas/work";
import { isOwn, type Entry } from "./entries";

export interface Chain {
  checkout: string;
  file: string;
  /** Oldest first. Each starts where the one before it ended. */
  entries: Entry[];
}

export function chainsOf(entries: Entry[]): Chain[] {
  const chains = new Map<string, Chain>();
  for (const entry of entries) {
    const { checkout, file, precedes } = entry;
    const chain = chains.get(`${checkout}/${file}`) ?? { checkout, file, entries: [] };
    chains.set(`${checkout}/${file}`, chain);
    const place = precedes === undefined ? -1 : chain.entries.findLastIndex(({ id }) => id === precedes);
    chain.entries.splice(place < 0 ? chain.entries.length : place, 0, entry);
  }
  return [...chains.values()].map((chain) => ({
    ...chain,
    entries: chain.entries.flatMap((entry, index) => [...gapAfter(chain.entries[index - 1], entry.before), entry]),
  }));
}

/** The chains of the files that the change has left different, each from its first write on. */
export function chainsWithWork(entries: Entry[]): Chain[] {
  return chainsOf(entries).flatMap((chain) => {
    const first = chain.entries.findIndex(isOwn);
    const last = chain.entries.findLast((entry) => isOwn(entry) || entry.origin === "undo");
    if (first < 0 || sameSide(chain.entries[first]?.before, last?.after)) return [];
    return { ...chain, entries: chain.entries.slice(first) };
  });
}

/** The chain with one more step, if the file has become `version` since its last. */
export function continuedTo(chain: Chain, version: Version): Chain {
  const gap = gapAfter(chain.entries.at(-1), version);
  return gap.length === 0 ? chain : { ...chain, entries: [...chain.entries, ...gap] };
}

/** What nobody is on record for is an outside entry. */
function gapAfter(last: Entry | undefined, next: Version | undefined): Entry[] {
  if (!last || sameSide(last.after, next)) return [];
  const { checkout, file, after: before, at } = last;
  return [{ checkout, file, id: "", origin: "outside", tasks: [], at, before, after: next }];
}

/** What is not known is the same as nothing. */
export function sameSide(one: Version | undefined, other: Version | undefined): boolean {
  return one !== undefined && other !== undefined && sameVersion(one, other);
}

// A change's chains, from its log and the kept contents. It writes nothing.
import { join } from "node:path";
import type { Task } from "../../protocol/plan/change";
import { sameVersion, type Version } from "../../protocol/schemas/work";
import { chainsOf, continuedTo, type Chain } from "../../protocol/work/chain";
import { entriesOf } from "../../protocol/work/entries";
import type { Content } from "../../protocol/work/merge";
import { weave, type Weave, type WeaveOptions } from "../../protocol/work/weave";
import type { Places } from "../projects/places";
import { contentNow, hasVersion, readContent, readFileNow, versionOf } from "./contents";
import { readWorkLog } from "./work-log";

/** `folder` has the file, if the chain was continued to the disk. */
export type DiskChain = Chain & { folder?: string };

export function readChains(log: string, tasks: Task[]): Chain[] {
  return chainsOf(entriesOf(readWorkLog(log), tasks));
}

/** The chain up to the file as it is now in `folder`. */
export function toDisk(chain: Chain, folder = chain.checkout): DiskChain {
  const path = join(folder, chain.file);
  const last = chain.entries.at(-1)?.after;
  const isCurrent = last !== undefined && hasVersion(path, last);
  return { ...(isCurrent ? chain : continuedTo(chain, versionOf(readFileNow(path)))), folder };
}

/** Undefined if the latest content is neither kept nor on the disk. */
export function weaveOf(places: Places, chain: DiskChain, options?: WeaveOptions): Weave | undefined {
  const { folder, file, entries } = chain;
  const last = entries.at(-1)?.after;
  const read = (version: Version): Content | undefined => {
    const isOnDisk = folder !== undefined && version && last && sameVersion(version, last);
    const kept = readContent(places, version);
    return kept === undefined && isOnDisk ? contentNow(join(folder, file)) : kept;
  };
  return weave(chain, read, options);
}

// A change's files in one checkout: as they are, without the change, and without each task. It writes nothing.
import { join } from "node:path";
import { isOwn } from "../../protocol/work/entries";
import type { Chain } from "../../protocol/work/chain";
import type { Content } from "../../protocol/work/merge";
import type { WrittenFile } from "../../protocol/work/proof/combinations";
import { isOwnHunk, takeBack, type TakenBack } from "../../protocol/work/take-back";
import type { Places } from "../projects/places";
import { toDisk, weaveOf } from "./chains";
import { compareContents, withoutText } from "./changed-files";
import { contentNow } from "./contents";

/** Work from another checkout counts where it has been merged into this one. */
export function writtenFiles(places: Places, chains: Chain[], checkout: string): WrittenFile[] {
  const own = chains.filter(({ entries }) => entries.some(isOwn));
  const hereLast = own.toSorted(
    (one, other) => Number(one.checkout === checkout) - Number(other.checkout === checkout),
  );
  return [...new Map(hereLast.map((chain) => [chain.file, chain])).values()].flatMap(
    (chain) => writtenFile(places, chain, checkout) ?? [],
  );
}

function writtenFile(places: Places, chain: Chain, checkout: string): WrittenFile | undefined {
  const entries = chain.entries.filter(isOwn);
  const tasks = [...new Set(entries.flatMap((entry) => entry.tasks))];
  const woven = weaveOf(places, toDisk(chain, checkout));
  const now = contentNow(join(checkout, chain.file));
  const wasAbsent = entries[0]?.before === null;
  const contentOf = (taken: TakenBack | undefined): Content | undefined =>
    taken?.conflict ? undefined : taken?.content;

  // What others have made of the change's lines goes with them.
  const without = woven ? contentOf(takeBack(woven, isOwnHunk, () => true)) : wasAbsent ? null : undefined;
  const withoutTask = (task: string): Content | undefined =>
    entries.every((entry) => entry.tasks.includes(task))
      ? without
      : woven &&
        contentOf(
          takeBack(
            woven,
            ({ entry }) => isOwn(entry) && entry.tasks.includes(task),
            () => false,
          ),
        );
  const sides =
    without === undefined || now === undefined
      ? withoutText(without, now, "unrecorded")
      : compareContents(without, now);
  return (
    sides && {
      ...sides,
      path: chain.file,
      checkout,
      tasks,
      stamp: "",
      now,
      without,
      withoutTask: new Map(tasks.map((task) => [task, withoutTask(task)])),
    }
  );
}

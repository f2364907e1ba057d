// A line that was found stays found when the agent moves its file: the move names the file, and writes no line.
import type { Version } from "../../protocol/schemas/work";
import type { Chain } from "../../protocol/work/chain";
import { linesOf } from "../../protocol/work/merge";
import type { Places } from "../projects/places";
import { readContent } from "./contents";

export type ChainLookup = (checkout: string, file: string) => Chain | undefined;

export function lookupOf(chains: Chain[]): ChainLookup {
  const byPath = new Map(chains.map((chain) => [`${chain.checkout}/${chain.file}`, chain]));
  return (checkout, file) => byPath.get(`${checkout}/${file}`);
}

/** The chains of all the names that a file had before it was moved. */
export function earlierChains(chain: Chain, lookup: ChainLookup): Chain[] {
  const reached = new Set([chain]);
  for (const { checkout, entries } of reached) {
    for (const { movedFrom } of entries) {
      const source = movedFrom ? lookup(checkout, movedFrom) : undefined;
      if (source) reached.add(source);
    }
  }
  return [...reached].slice(1);
}

/** The text of each line that was found under an earlier name, with what was running then. */
export function foundBeforeMove(places: Places, chain: Chain, lookup: ChainLookup): Map<string, string> {
  const linesIn = (version: Version | undefined): string[] =>
    linesOf((version && readContent(places, version))?.bytes ?? "");
  const found = earlierChains(chain, lookup).flatMap(({ entries }) =>
    entries.filter(({ origin }) => origin === "found"),
  );
  return new Map(
    found.flatMap(({ before, after, during = "" }) => {
      const earlier = new Set(linesIn(before));
      return linesIn(after).flatMap((text) => (earlier.has(text) ? [] : [[text, during]]));
    }),
  );
}

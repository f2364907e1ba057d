// A line that was found stays found when the agent moves its file: the move names the file, and writes no line.
import type { Chain } from "../../protocol/work/chain";
import type { Places } from "../projects/places";
import { weaveOf } from "./chains";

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
  const sources = earlierChains(chain, lookup).filter(({ entries }) =>
    entries.some(({ origin }) => origin === "found"),
  );
  const lines = sources.flatMap((source) => weaveOf(places, source)?.lines ?? []);
  return new Map(
    lines.flatMap(({ text, added }) => (added?.entry.origin === "found" ? [[text, added.entry.during ?? ""]] : [])),
  );
}

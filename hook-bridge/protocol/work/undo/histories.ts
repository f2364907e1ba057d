// Follows each file through its moves, so that a move is undone as a move and takes the file's edits along.
import type { Chain } from "../chain";
import type { Entry } from "../entries";

/** One file's entries, at whatever paths it has had. `file` is the last of those. */
export interface History extends Chain {
  /** The moves that lead from its first path to its last. One that was moved back is not among them. */
  moves: Entry[];
}

export function historiesOf(chains: Chain[]): History[] {
  const departures = departuresIn(chains);
  const departed = new Set(departures.values());
  const stays = chains.flatMap(({ entries }) => staysOf(entries, departed));
  const stayEndingIn = new Map(stays.map((stay) => [stay.at(-1), stay]));

  const withEarlierStays = (stay: Entry[]): Entry[] => {
    const [arrival, ...rest] = stay;
    if (arrival?.movedFrom === undefined) return stay;
    const departure = departures.get(arrival);
    const earlier = withEarlierStays((departure && stayEndingIn.get(departure)) ?? []).slice(0, -1);
    // A move from a place that has no record changed no content.
    const before = departure?.before && !departure.before.omitted ? departure.before : arrival.after;
    return [...earlier, { ...arrival, before }, ...rest];
  };
  return stays.flatMap((stay) => {
    const last = stay.at(-1);
    if (!last || departed.has(last)) return [];
    const entries = withEarlierStays(stay);
    return { checkout: last.checkout, file: last.file, entries, moves: standingMoves(entries) };
  });
}

/** From each entry by which a moved file arrives to the one by which it left. The two are logged together. */
function departuresIn(chains: Chain[]): Map<Entry, Entry> {
  const entries = chains.flatMap((chain) => chain.entries);
  const keyOf = ({ checkout, at }: Entry, file: string | undefined): string => JSON.stringify([checkout, file, at]);
  const removals = new Map(entries.filter(({ after }) => after === null).map((each) => [keyOf(each, each.file), each]));
  const departures = new Map<Entry, Entry>();
  for (const arrival of entries.filter(({ movedFrom }) => movedFrom)) {
    const departure = removals.get(keyOf(arrival, arrival.movedFrom));
    if (departure) departures.set(arrival, departure);
    removals.delete(keyOf(arrival, arrival.movedFrom));
  }
  return departures;
}

/** A path's entries, parted wherever a file is moved in or out. */
function staysOf(entries: Entry[], departed: Set<Entry>): Entry[][] {
  const stays: Entry[][] = [[]];
  for (const entry of entries) {
    if (entry.movedFrom !== undefined) stays.push([]);
    stays.at(-1)?.push(entry);
    if (departed.has(entry)) stays.push([]);
  }
  return stays.filter((stay) => stay.length > 0);
}

function standingMoves(entries: Entry[]): Entry[] {
  const waysTo = new Map<string, Entry[]>();
  let way: Entry[] = [];
  for (const move of entries) {
    if (move.movedFrom === undefined) continue;
    waysTo.set(move.movedFrom, way);
    way = waysTo.get(move.file) ?? [...way, move];
  }
  return way;
}

// Follows each file through its moves, so that a move is undone as a move and takes the file's edits along.
import { sameSide, type Chain } from "../chain";
import type { Entry } from "../entries";

/** One file's entries, at whatever paths it has had. `file` is the last of those. */
export interface History extends Chain {
  /** The moves that lead from its first path to its last. One that was moved back is not among them. */
  moves: Entry[];
}

/** A file that is still there is followed back through its moves. All other entries stay with their path. */
export function historiesOf(chains: Chain[]): History[] {
  const departures = departuresIn(chains);
  const departed = new Set(departures.values());
  const stays = new Map(chains.map((chain) => [chain, staysOf(chain.entries, departed)]));
  const stayEndingIn = new Map([...stays.values()].flat().map((stay) => [stay.at(-1), stay]));
  const followed = new Set<Entry[]>();

  const withEarlierStays = (stay: Entry[] = []): Entry[] => {
    followed.add(stay);
    const [arrival, ...rest] = stay;
    if (arrival?.movedFrom === undefined) return stay;
    const departure = departures.get(arrival);
    const earlier = withEarlierStays(departure && stayEndingIn.get(departure)).slice(0, -1);
    // A move from a place that has no record changed no content.
    const before = departure?.before && !departure.before.omitted ? departure.before : arrival.after;
    return [...earlier, { ...arrival, before }, ...rest];
  };
  const moved = [...stays].flatMap(([{ checkout, file }, ofPath]) => {
    const stay = ofPath.at(-1);
    if (stay?.[0]?.movedFrom === undefined || stay.at(-1)?.after === null) return [];
    const entries = withEarlierStays(stay);
    return { checkout, file, entries, moves: standingMoves(entries) };
  });
  const others = [...stays].map(([{ checkout, file }, ofPath]) => {
    return { checkout, file, entries: ofPath.filter((stay) => !followed.has(stay)).flat(), moves: [] };
  });
  return [...moved, ...others.filter(({ entries }) => entries.length > 0)];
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

/** A path's entries, parted wherever another file takes the place. One that is removed and comes back is the same. */
function staysOf(entries: Entry[], departed: Set<Entry>): Entry[][] {
  const stays: Entry[][] = [];
  entries.forEach((entry, index) => {
    const last = entries[index - 1];
    const isReplaced = last?.after === null && (departed.has(last) || !sameSide(last.before, entry.after));
    if (!last || isReplaced || entry.movedFrom !== undefined) stays.push([]);
    stays.at(-1)?.push(entry);
  });
  return stays;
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

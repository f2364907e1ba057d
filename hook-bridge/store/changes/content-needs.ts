// How long each kept content is needed, and how badly.
import { DAY_MS } from "../../protocol/dates";
import { chainsOf } from "../../protocol/work/chain";
import { contentUses, type ContentUse } from "../../protocol/work/content-uses";
import { entriesOf } from "../../protocol/work/entries";
import { readWorkLog } from "../work/work-log";

export const KEPT_MS = 30 * DAY_MS;

/** Where room is short, the lowest rank goes first. */
export const RANKS = { step: 0, turn: 1, end: 2, always: 3 };

export interface Need {
  rank: number;
  /** It is of no use after this time. */
  until: number;
}

export interface KeptLog {
  path: string;
  /** Infinity while its change is live. */
  closedAt: number;
}

/** By hash, and for each log by its path. An undo's contents outlast its change's, and so then does the log. */
export function needsOf(logs: KeptLog[]): { contents: Map<string, Need>; logsUntil: Map<string, number> } {
  const [contents, logsUntil] = [new Map<string, Need>(), new Map<string, number>()];
  for (const { path, closedAt } of logs) {
    let logUntil = closedAt + KEPT_MS;
    for (const use of contentUses(chainsOf(entriesOf(readWorkLog(path), [])))) {
      const { rank, until } = needFor(use, closedAt);
      const other = contents.get(use.hash) ?? { rank, until };
      contents.set(use.hash, { rank: Math.max(rank, other.rank), until: Math.max(until, other.until) });
      logUntil = Math.max(logUntil, until);
    }
    logsUntil.set(path, logUntil);
  }
  return { contents, logsUntil };
}

function needFor(use: ContentUse, closedAt: number): Need {
  const until = closedAt + KEPT_MS;
  if (use.kind !== "undone") {
    return { rank: use.kind === "end" && closedAt === Infinity ? RANKS.always : RANKS[use.kind], until };
  }
  const isRecent = use.at + KEPT_MS > Date.now();
  return { rank: isRecent ? RANKS.always : RANKS.turn, until: Math.max(until, use.at + KEPT_MS) };
}

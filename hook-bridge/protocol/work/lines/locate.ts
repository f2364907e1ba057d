// Whether a line of a file is one that a change wrote, or only reads the same.
import type { Run } from "../../schemas/kept-lines";
import { listed } from "./runs";

/** `weight` is how many letters and digits the line has. */
export interface HashedLine {
  hash: string;
  weight: number;
}

/** Less text than this, such as `return null;`, is found in any file. */
const TELLING_WEIGHT = 12;

export interface Asked {
  file: string;
  lines: HashedLine[];
  /** From 0. */
  index: number;
}

/** A line of a run that reads as the asked one does. `score` weighs it together with the neighbours that agree too. */
export interface Match {
  run: Run;
  /** The run with the lines around it, and the line's place among those. */
  kept: string[];
  place: number;
  score: number;
}

/** Other texts, in which the run's line may stand. They are read only when the file leaves a doubt. */
export interface Rivals {
  /** The run's own file as it is now. */
  original: () => HashedLine[];
  /** The asked file before the change began. */
  earlier: () => HashedLine[];
}

export function matchesIn(run: Run, { file, lines, index }: Asked): Match[] {
  const [above, own] = [listed(run.above), listed(run.hashes)];
  const kept = [...above, ...own, ...listed(run.below)];
  return own.flatMap((hash, offset) => {
    if (hash !== lines[index]?.hash) return [];
    const place = above.length + offset;
    const score = scoreAt(kept, place, lines, index);
    return score >= (run.file === file ? 1 : TELLING_WEIGHT) ? { run, kept, place, score } : [];
  });
}

export function isSameLine({ run, kept, place, score }: Match, { file, lines, index }: Asked, rivals: Rivals): boolean {
  const bestIn = (text: HashedLine[]): number =>
    text.reduce(
      (best, { hash }, at) => (hash === kept[place] ? Math.max(best, scoreAt(kept, place, text, at)) : best),
      0,
    );
  if (bestIn(lines) > score) return false;
  const sides = run.file === file ? [-1, 1].filter((step) => kept[place + step] === lines[index + step]?.hash) : [];
  if (sides.length === 2) return true;
  // A copy is no move, and a line that was there before is not the change's.
  const isCopy = run.file !== file && bestIn(rivals.original()) >= score;
  return (sides.length > 0 || score >= TELLING_WEIGHT) && !isCopy && bestIn(rivals.earlier()) < score;
}

function scoreAt(kept: string[], place: number, lines: HashedLine[], index: number): number {
  let score = lines[index]?.weight ?? 0;
  for (const step of [-1, 1]) {
    for (let away = step; kept[place + away] !== undefined; away += step) {
      const line = lines[index + away];
      if (!line || line.hash !== kept[place + away]) break;
      score += line.weight;
    }
  }
  return score;
}

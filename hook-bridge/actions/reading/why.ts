// From a line or a commit to the change that wrote it.
import { join } from "node:path";
import type { Explained } from "../../protocol/messages/why";
import { planOf } from "../../protocol/plan/change";
import { refusal } from "../../protocol/refusal";
import { NO_SUCH_LINE } from "../../protocol/refusals/changes";
import { isSameLine, matchesIn, type HashedLine } from "../../protocol/work/lines/locate";
import { fileOf, hasMost, marksInPatch, marksOf } from "../../protocol/work/lines/marks";
import { hashedLines, hashLine, keptLinesWith, linesIn } from "../../store/changes/branch/kept-lines";
import { placeOf } from "../../store/changes/branch/merges";
import { readGateState } from "../../store/changes/changes";
import { readClosed } from "../../store/changes/closed";
import { isFile, readOrEmpty } from "../../store/files/disk";
import type { Project, Site } from "../../store/projects/project";
import { readSettings } from "../../store/projects/settings";
import { patchOfCommit, textBefore } from "../../store/repository/branches";
import { logPath } from "../../store/work/work-log";

/** Of the other files that a line may have been moved from. */
const MOST_ELSEWHERE = 5;

/** `file` is from the checkout, and `line` from 1. Undefined if no change on record wrote it. */
export function explainLine({ project, checkout }: Site, file: string, line: number): Explained | undefined {
  const onDisk = remembered((name: string) => (isFile(join(checkout, name)) ? readOrEmpty(join(checkout, name)) : ""));
  const before = remembered((time: number) => textBefore(checkout, time, file));
  const asked = { file, lines: onDisk(file), index: line - 1 };
  const hash = asked.lines[asked.index]?.hash;
  if (hash === undefined) throw refusal(NO_SUCH_LINE, { file, line, lines: asked.lines.length });

  const live = readGateState(project, readSettings(project.places)).changes.map(({ change, record }) => {
    return { id: change.id, plan: planOf(change), record, closedAt: Date.now() };
  });
  const written = live.map((change) => linesIn(project, change, logPath(project, "changes", change.id)));
  const matches = [...written, ...keptLinesWith(project, [hash])].flatMap((kept) => {
    const onlyMoved = Number(Object.values(kept.removed).some((all) => all.includes(hash)));
    const runs = kept.runs.filter((run) => run.hashes.includes(hash));
    return runs.flatMap((run) => matchesIn(run, asked)).map((match) => ({ ...match, lines: kept, onlyMoved }));
  });
  const elsewhere = matches.filter(({ run }) => run.file !== file).sort((one, other) => other.score - one.score);
  // A change that took the same line out only moved it, so the one that wrote it goes ahead.
  const likeliest = [...matches.filter(({ run }) => run.file === file), ...elsewhere.slice(0, MOST_ELSEWHERE)].sort(
    (one, other) => one.onlyMoved - other.onlyMoved || other.lines.at - one.lines.at,
  );

  for (const match of likeliest) {
    const { lines: kept, run } = match;
    if (!isSameLine(match, asked, { original: () => onDisk(run.file), earlier: () => before(kept.began) })) continue;
    const current = live.find(({ id }) => id === kept.id);
    const closed = current ? undefined : readClosed(project, kept.id);
    const change = current ?? closed;
    if (!change || change.record.created !== kept.created || closed?.undone) continue;
    return { ...change, closed, tasks: run.tasks, answer: run.answer, place: closed && placeOf(project, kept.id) };
  }
}

/** The IDs of the closed changes that most of a commit is from, or that it holds most of. */
export function changesInCommit(project: Project, commit: string): string[] {
  const present = marksInPatch(patchOfCommit(project.root, commit)?.patch ?? "", hashLine);
  const added = [...present].filter((mark) => /\n\+[\w-]+$/.test(mark));
  const names = [...new Set([...present].map(fileOf))].map((file) => JSON.stringify(file));
  const found = keptLinesWith(project, names).filter((kept) => {
    const marks = marksOf(kept);
    return hasMost(present, marks) || hasMost(new Set(marks), added);
  });
  return [...new Set(found.map(({ id }) => id))];
}

function remembered<Key>(read: (key: Key) => string): (key: Key) => HashedLine[] {
  const known = new Map<Key, HashedLine[]>();
  return (key) => {
    const lines = known.get(key) ?? hashedLines(read(key));
    known.set(key, lines);
    return lines;
  };
}

// Changes that are filed. One that was closed elsewhere has only what the artifacts say of it.
import { existsSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { sectionsOf } from "../../protocol/markdown/line-forms";
import { scanAll } from "../../protocol/markdown/lines";
import type { SentComment } from "../../protocol/schemas/answer";
import { awaitsAcceptance, closedChangeSchema, type ClosedChange } from "../../protocol/schemas/closed-change";
import type { ProjectView } from "../../protocol/views/project";
import { namesIn, readOrEmpty } from "../files/disk";
import { writeJson } from "../files/durable";
import { readDisposable } from "../files/json-file";
import { withEachComment, withQuotes, withReferences } from "../files/quotes";
import { readArtifact } from "../projects/artifacts";
import type { Project } from "../projects/project";
import { fileNameOf } from "../sessions/sessions";
import { logPath, moveLog } from "../work/work-log";

function closedPath({ store }: Project, id: string): string {
  return join(store, "closed", `${fileNameOf(id)}.json`);
}

/** A file with nothing in it, so that what needs the person is found without reading every closed change. */
function flaggedPath({ store }: Project, id: string): string {
  return join(store, "flagged", `${fileNameOf(id)}.json`);
}

/** The same for a change that an agent has finished with no flag, until the person has seen that. */
function unreadPath({ store }: Project, id: string): string {
  return join(store, "unread", `${fileNameOf(id)}.json`);
}

export function readClosed(project: Project, id: string): ClosedChange | undefined {
  const closed = readDisposable(readOrEmpty(closedPath(project, id)), closedChangeSchema);
  const quoted = (comment: SentComment): SentComment => withQuotes(project.places.data, comment);
  return closed && { ...closed, record: withEachComment(closed.record, quoted) };
}

/** For a change that is not live: whether task.md still has its section. */
export function isArchived(project: Project, id: string): boolean {
  return sectionsOf(scanAll(readArtifact(project, "task.md")).lines).some((section) => section.id === id);
}

export function writeClosed(project: Project, closed: ClosedChange): void {
  const record = withEachComment(closed.record, (comment: SentComment) => withReferences(project.places.data, comment));
  writeJson(closedPath(project, closed.id), { ...closed, record });
  if (closed.accepted || closed.undone) markRead(project, [closed.id]);
  if (awaitsAcceptance(closed)) writeJson(flaggedPath(project, closed.id), {});
  else rmSync(flaggedPath(project, closed.id), { force: true });
}

/** For a change that is live again. Its log goes back with it. */
export function removeClosed(project: Project, id: string): void {
  moveLog(logPath(project, "closed", id), logPath(project, "changes", id));
  for (const pathOf of [flaggedPath, unreadPath, closedPath]) rmSync(pathOf(project, id), { force: true });
}

export function isFlagged(project: Project, id: string): boolean {
  return existsSync(flaggedPath(project, id));
}

/** Closed with flags, and neither accepted nor undone. */
export function flaggedChanges(project: Project): ClosedChange[] {
  return idsIn(project, "flagged").flatMap((id) => readClosed(project, id) ?? []);
}

export function markUnread(project: Project, id: string): void {
  writeJson(unreadPath(project, id), {});
}

export function markRead(project: Project, ids: string[]): void {
  for (const id of ids) rmSync(unreadPath(project, id), { force: true });
}

/** The latest first. */
export function unreadChanges(project: Project): ProjectView["unread"] {
  return idsIn(project, "unread")
    .flatMap((id) => readClosed(project, id) ?? [])
    .map(({ id, plan, closedAt }) => ({ id, title: plan.title, closedAt }))
    .sort((one, other) => other.closedAt - one.closedAt);
}

/** A record is replaced by a rename, which dates its folder. What another computer closed is told by the walkthrough. */
export function historyStamp({ store, artifacts }: Project): string {
  const paths = [join(store, "closed"), join(artifacts, "walkthrough.md")];
  return paths.map((path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs).join();
}

export function closedIds(project: Project): string[] {
  return idsIn(project, "closed");
}

export function idsIn({ store }: Project, folder: string): string[] {
  return namesIn(join(store, folder)).flatMap((name) => /^(\w[\w-]*)\.json$/.exec(name)?.[1] ?? []);
}

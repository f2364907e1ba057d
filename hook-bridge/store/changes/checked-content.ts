// A checkout as the checks or the person saw it, and how it differs from that now. No clock has a say in this.
import type { Change } from "../../protocol/plan/change";
import type { CheckedContent } from "../../protocol/schemas/change-record";
import type { Survey } from "../../protocol/schemas/work";
import { isCheckedFile } from "../../protocol/work/checked-files";
import { entriesOf, isOwn, type Entry } from "../../protocol/work/entries";
import { PLATFORM } from "../files/disk";
import type { Project } from "../projects/project";
import { isBookkeeping } from "../work/bookkeeping";
import { changedBetween } from "../work/differences";
import { surveyOf } from "../work/survey";
import { logPath, readWorkLog, type LogFolder } from "../work/work-log";

/** Untracked files that no pass is about are stored up to this many, so that committing them changes nothing. */
const MOST_OTHER_FILES = 1000;

/** A change with its log, which is read when it is first asked for. */
export class LoggedChange {
  #entries: Entry[] | undefined;
  #written: Set<string> | undefined;
  readonly #surveys = new Map<string, Survey>();

  constructor(
    readonly project: Project,
    readonly change: Pick<Change, "id" | "scope">,
    private readonly folder: LogFolder = "changes",
  ) {}

  get entries(): Entry[] {
    return (this.#entries ??= entriesOf(readWorkLog(logPath(this.project, this.folder, this.change.id)), []));
  }

  /** The entries of a checkout that were logged after `content` was taken. */
  entriesSince(content: CheckedContent, checkout: string): Entry[] {
    return this.entries.slice(content.entries).filter((entry) => entry.checkout === checkout);
  }

  readonly isWritten = (file: string): boolean =>
    (this.#written ??= new Set(this.entries.filter(isOwn).map((entry) => entry.file))).has(file);

  /** True if a change to the file ends a pass. */
  isChecked(checkout: string, file: string, tracked: boolean): boolean {
    const facts = { scope: this.change.scope, tracked, isWritten: this.isWritten, platform: PLATFORM };
    return isCheckedFile(file, facts) && !isBookkeeping(this.project, checkout, file);
  }

  /** The checkout as it is now. It is looked at once. */
  survey(checkout: string): Survey {
    const written = (): string[] =>
      this.entries.flatMap((entry) => (entry.checkout === checkout && isOwn(entry) ? entry.file : []));
    const survey = this.#surveys.get(checkout) ?? surveyOf(this.project.places, checkout, written);
    this.#surveys.set(checkout, survey);
    return survey;
  }
}

/** The checkout as it is now, with every untracked file. */
export function contentOf(logged: LoggedChange, checkout: string): CheckedContent {
  const { at, git, head, branch, files } = logged.survey(checkout);
  const unstamped = Object.entries(files).map(([file, seen]) => [file, { ...seen, stamp: undefined }] as const);
  return { at, git, head, branch, files: Object.fromEntries(unstamped), entries: logged.entries.length };
}

/** What a record keeps of it: the gate reads that on every call, so a heap of untracked data is left out. */
export function storedContent(logged: LoggedChange, checkout: string, content: CheckedContent): CheckedContent {
  const all = Object.entries(content.files);
  const needed = all.filter(([file, { untracked }]) => !untracked || logged.isChecked(checkout, file, !content.git));
  return all.length - needed.length > MOST_OTHER_FILES ? { ...content, files: Object.fromEntries(needed) } : content;
}

/** The files that a pass is about, and that are not as in `content`. Undefined if git no longer has its commit. */
export function filesChangedSince(logged: LoggedChange, checkout: string, content: Survey): string[] | undefined {
  const surveys: [Survey, Survey] = [content, logged.survey(checkout)];
  return changedBetween(checkout, surveys, (file, tracked) => logged.isChecked(checkout, file, tracked));
}

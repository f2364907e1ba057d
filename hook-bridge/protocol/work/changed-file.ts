/** One file as it is, against how it would be without the selected lines. */
export interface ChangedFile {
  /** From its checkout, with forward slashes. */
  path: string;
  checkout: string;
  status: "added" | "modified" | "deleted";
  /** Counts of lines. */
  added: number;
  removed: number;
  /** The IDs of the tasks that it was written for. */
  tasks: string[];
  /** Differs once either side does. */
  stamp: string;
  /** Empty where the file did not exist, and where `omitted` says why there is no text. */
  before: string;
  after: string;
  /** `unrecorded` is a file that is known to be written, but whose earlier content was never kept or has expired. */
  omitted?: "binary" | "oversized" | "unrecorded";
  /** False if a content that it had is not kept, so that not all of its lines can be shown or undone. */
  kept: boolean;
  /** Those of its lines that no call named. */
  found: FoundLines[];
  /** Some of it was written with no approved plan. */
  unplanned?: boolean;
  /** Git's modes, such as 100755. Undefined where the file did not exist. */
  modeBefore?: string;
  modeAfter?: string;
  /** Set on an added file that has much of the content of this deleted one, which is listed too. */
  renamedFrom?: string;
}

/** What changed while one command ran, by the lines' numbers in `after` and in `before`. A file with no text has none. */
export interface FoundLines {
  during: string;
  added: number[];
  removed: number[];
}

/** Which of a change's writes to show. With no field, all of them. */
export interface WorkSelection {
  /** The empty ID selects the writes that belong to no task. */
  task?: string;
  /** Only what was written after this time, in milliseconds since 1970. */
  since?: number;
  /** Only these files, by their paths from the checkout. */
  paths?: string[];
  /** What others have changed since the approval, in place of the change's own. */
  others?: boolean;
}

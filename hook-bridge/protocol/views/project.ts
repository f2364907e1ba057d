// What the plugin is given to show. Plain data, so that it can cross any boundary.
import type { TaskStatus } from "../markdown/box-status";
import type { Fault, Plan } from "../plan/change";
import type { ChangeState } from "../rules/phase";
import { isMarkerOnly } from "../rules/review";
import type { ReviewComment } from "../schemas/answer";
import type { ClosedChange } from "../schemas/closed-change";
import type { PaceEvent } from "../schemas/events";
import type { ReopenQuestion } from "../schemas/reopening";
import type { SessionView } from "./sessions";

export interface ProjectView {
  name: string;
  /** Undefined for a vault folder that no repository on this machine is linked to. It can be read, not approved. */
  root: string | undefined;
  /** Where its repository was, while it is not there. */
  awayFrom: string | undefined;
  /** Its repository's remote, such as "github.com/acme/shop". */
  remote: string | undefined;
  /** The absolute path of the artifacts' folder. */
  artifacts: string;
  /** The same from the vault's root, or undefined where the artifacts sit in the repository. */
  vaultFolder: string | undefined;
  on: boolean;
  pausedUntil: number | undefined;
  changes: ChangeView[];
  /** Closed with flags, and not yet accepted, sent back or undone. */
  flagged: ClosedChange[];
  /** Closed changes that an agent wants to edit, and could not ask about at a permission prompt. */
  reopenings: (ReopenQuestion & { closed: ClosedChange })[];
  /** Closed by an agent with no flag, and neither opened nor dismissed since. The latest first. */
  unread: { id: string; title: string; closedAt: number }[];
  /** Differs once a closed change has. Reading them all takes a while. */
  historyStamp?: string;
  dialogs: DialogView[];
  /** The latest first. One that is gone is listed if it had a change, or ran in the background. */
  sessions: SessionView[];
  faults: Fault[];
  findings: FindingView[];
  /** Adopted findings that have no note. */
  adopted: FindingView[];
  corrections: { title: string; detail: string; knowledge: string | undefined; line: number }[];
  /** The latest denials, blocks, releases and stray writes, newest first. */
  events: PaceEvent[];
}

export interface ChangeView extends ChangeState {
  /** One for each of `checkouts`. */
  worktrees: WorktreeView[];
  /** Touched files outside its scope. */
  drift: string[];
  /** Comments that the person has not sent yet. What they have sent is in `answersOf`. */
  drafts: ReviewComment[];
  /** Unsent comments from before this time were about a deleted plan with the same ID. */
  draftsEndedAt?: number;
}

/** Why `root` may not be the folder that the person means to link. */
export type LinkWarning =
  { kind: "home" | "vault" | "repositories"; root: string } | { kind: "taken"; root: string; by: string };

export interface WorktreeView {
  folder: string;
  /** It is the project's root, and no linked worktree. */
  isMain: boolean;
  /** The branch that it is on at present. Undefined if it is gone, or not under git. */
  branch: string | undefined;
  exists: boolean;
}

/** A plan in Claude Code's plan dialog, which is not a change until it is accepted. */
export interface DialogView {
  session: string;
  at: number;
  /** The plan as the dialog shows it. */
  text: string;
  /** The change that it would become. */
  plan: Plan;
}

export interface FindingView {
  title: string;
  conclusion: string;
  status: TaskStatus;
  day: string | undefined;
  /** Its age in days, once it is overdue. */
  overdueBy: number | undefined;
  knowledge: string | undefined;
  line: number;
}

/** On, and linked to a repository on this machine. */
export function isGated({ on, root }: ProjectView): boolean {
  return on && root !== undefined;
}

/** Changes whose note says that they are approved, with no receipt on this computer. */
export function markerOnly({ changes }: ProjectView): ChangeView[] {
  return changes.filter(isMarkerOnly);
}

/** The ID itself, for a change that is not live. */
export function titleOf({ changes }: ProjectView, id: string): string {
  return changes.find(({ change }) => change.id === id)?.change.title ?? id;
}

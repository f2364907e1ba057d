import { Notice } from "obsidian";
import type { Plan } from "../../hook-bridge/protocol/plan/change";
import { samePlan } from "../../hook-bridge/protocol/plan/meaning";
import { earlierPlan } from "../../hook-bridge/protocol/rules/review";
import type { Control, ReviewTarget } from "../control";
import { report } from "../error-words";
import type { Host } from "../host";
import { carryOn } from "../starting/carry-on";
import { plainLine } from "../ui/markdown";
import { ask } from "../ui/prompts";
import { fits, type AnswerChoice } from "./answers";
import { Draft } from "./comments/draft";
import { TEXT as COMMENT_TEXT } from "./comments/strings";
import {
  awaitsAnswer,
  closedIn,
  firstTab,
  reviewablesIn,
  targetKey,
  workStamp,
  workStateOf,
  type Reviewed,
  type Tab,
} from "./reviewed";
import { TEXT } from "./strings";

const KEEP_DRAFTS_MS = 300;

/** The state of one review. `draw` puts it on screen. */
export class Review {
  /** What is on screen, and so what an answer is about. */
  reviewed: Reviewed | undefined;
  /** Kept after the plan has gone. */
  lastTitle: string | undefined;
  tab: Tab = "plan";
  /** How often the plan has changed under the person's eyes. */
  revisions = 0;
  /** Set until the page has taken the keyboard. */
  wantsFocus = false;
  readonly draft: Draft;
  /** The plan as it first stood here, for the diff if it changes. */
  private firstShown: Plan | undefined;
  private refreshes = 0;
  private keeping: number | undefined;

  constructor(
    readonly control: Control,
    readonly target: ReviewTarget,
    private readonly draw: () => void,
  ) {
    this.draft = new Draft(control.app, targetKey(target), { change: draw, save: () => this.keepDraftsSoon() });
  }

  /** A closed change is read from the disk, and what is on screen stays until that is in. */
  async refresh(): Promise<void> {
    const { control, target } = this;
    const turn = ++this.refreshes;
    const project = control.projects.named(target.project);
    const known = project && reviewablesIn(project).find((each) => targetKey(each.target) === targetKey(target));
    if (known || !project || target.change === undefined) return this.show(known);
    // What keeps it from being read is among the project's faults, which the page then shows.
    const closed = await (await control.host()).readClosed(project.name, target.change).catch(() => undefined);
    if (turn === this.refreshes) this.show(closed && closedIn(project, closed));
  }

  /** Carries out an action of the person's, after which the screen is current. */
  async act(action: (host: Host) => Promise<unknown>): Promise<void> {
    await this.control.act(this.target.project, action);
    await this.refresh();
  }

  openTab(tab: Tab): void {
    this.tab = tab;
    this.draw();
  }

  focus(): void {
    this.wantsFocus = true;
    this.draw();
  }

  /** The plan as the person last saw it, while a different one awaits their answer. */
  earlierPlan(): Plan | undefined {
    const { reviewed, firstShown } = this;
    if (!reviewed || !awaitsAnswer(reviewed)) return undefined;
    const changedHere = firstShown && !samePlan(firstShown, reviewed.plan) ? firstShown : undefined;
    return (reviewed.state && earlierPlan(reviewed.state)) ?? changedHere;
  }

  /** A command is always confirmed first, because a program can run one. `starting` is the label of a button that also starts an agent. */
  async answer(answer: AnswerChoice, by: "click" | "command", starting?: string): Promise<void> {
    const { reviewed, draft } = this;
    if (!reviewed || !fits(answer, reviewed)) return;
    if (answer.aboutPlan) this.openTab("plan");
    const comments = answer.leavesComments ? [] : draft.all();
    if (answer.needs === "comments" && comments.length === 0) {
      new Notice(TEXT.needsComment);
      return draft.begin();
    }
    const give = async (reason = ""): Promise<void> => {
      await this.act(async (host) => {
        if (answer.acceptsWork) await this.requireSameWork(reviewed);
        return answer.give(host, reviewed, { reason, comments });
      });
      if (comments.length > 0) draft.sent(comments);
      this.firstShown = reviewed.dialog?.plan;
      this.draw();
    };
    if (starting !== undefined) {
      const first = { title: `${starting}: ${plainLine(reviewed.plan.title)}`, action: starting, give };
      return carryOn({ control: this.control, project: reviewed.project, change: this.target.change }, first);
    }
    const left = draft.all().length - comments.length;
    const needsThought = answer.needs === "reason" || answer.destructive || left > 0;
    if (by === "click" && !needsThought) return give().then(() => this.focus());
    ask<string>(this.control, {
      title: `${answer.label}: ${plainLine(reviewed.plan.title)}`,
      text: [answer.text, comments.length > 0 && TEXT.commentsGo(comments.length), left > 0 && COMMENT_TEXT.left(left)]
        .filter(Boolean)
        .join(" "),
      fields:
        answer.needs === "reason" ? { reason: { label: TEXT.reason, value: answer.offeredReason?.(reviewed) } } : {},
      action: answer.label,
      destructive: answer.destructive,
      submit: ({ reason }) => give(reason),
      done: () => this.focus(),
    });
  }

  close(): void {
    this.refreshes++;
    if (this.keeping !== undefined) this.keepDrafts();
  }

  private show(reviewed: Reviewed | undefined): void {
    const before = this.reviewed;
    const isOpen = reviewed !== undefined && awaitsAnswer(reviewed);
    if (reviewed && !before) this.tab = firstTab(reviewed);
    if (isOpen && before && !samePlan(before.plan, reviewed.plan))
      [this.tab, this.revisions] = ["plan", this.revisions + 1];
    this.reviewed = reviewed;
    this.lastTitle = reviewed?.plan.title ?? this.lastTitle;
    if (reviewed) this.firstShown = isOpen ? (this.firstShown ?? reviewed.plan) : undefined;
    this.draft.forgetBefore(reviewed?.state?.draftsEndedAt ?? reviewed?.state?.record.created);
    if (!before) this.draft.recover(reviewed?.state?.drafts ?? []);
    if (reviewed) this.draft.forgetSentWith(workStateOf(reviewed)?.record.answers ?? []);
    this.draw();
  }

  private async requireSameWork(shown: Reviewed): Promise<void> {
    await this.control.projects.refresh(shown.project.name);
    if (workStamp(this.reviewed) !== workStamp(shown)) throw new Error(TEXT.workChanged);
  }

  private keepDraftsSoon(): void {
    window.clearTimeout(this.keeping);
    this.keeping = window.setTimeout(() => this.keepDrafts(), KEEP_DRAFTS_MS);
  }

  /** The store gets a copy, so that an answer typed in the terminal takes the comments along. */
  private keepDrafts(): void {
    const { project, change } = this.target;
    window.clearTimeout(this.keeping);
    this.keeping = undefined;
    if (change === undefined || !this.reviewed) return;
    this.control
      .host()
      .then((host) => host.keepDrafts(project, change, this.draft.all()))
      .catch(report);
  }
}

import type { ViewStateResult, WorkspaceLeaf } from "obsidian";
import * as z from "zod/mini";
import { REVIEW_VIEW, type Control, type ReviewTarget } from "../control";
import { report } from "../error-words";
import { PaceView } from "../ui/view";
import { selectionIn } from "./plan/quotes";
import { Review } from "./review";
import { ReviewPage } from "./review-page";
import { targetKey } from "./reviewed";
import { TEXT } from "./strings";

const targetSchema = z.object({ project: z.string(), change: z.optional(z.string()), session: z.optional(z.string()) });
const focusSchema = z.object({ focus: z.literal(true) });

export class ReviewView extends PaceView {
  review: Review | undefined;

  constructor(leaf: WorkspaceLeaf, control: Control) {
    super(leaf, control, "pace-review");
  }

  getViewType(): string {
    return REVIEW_VIEW;
  }

  getDisplayText(): string {
    return this.review ? `${TEXT.review}: ${this.review.target.project}` : TEXT.review;
  }

  getIcon(): string {
    return "clipboard-list";
  }

  getState(): Record<string, unknown> {
    return { ...this.review?.target };
  }

  async setState(state: unknown, result: ViewStateResult): Promise<void> {
    const target = targetSchema.safeParse(state).data;
    if (target) await this.show(target);
    await super.setState(state, result);
  }

  setEphemeralState(state: unknown): void {
    if (focusSchema.safeParse(state).success) this.review?.focus();
  }

  onload(): void {
    this.register(this.contentEl.onWindowMigrated(() => this.redraw()));
    this.register(this.control.projects.subscribe((changed) => void this.update(changed).catch(report)));
  }

  onunload(): void {
    this.review?.close();
    this.review = undefined;
  }

  commentOnSelection(): void {
    const plan = this.contentEl.querySelector<HTMLElement>(".pace-plan");
    this.review?.draft.begin(plan ? selectionIn(plan)?.about : undefined);
  }

  private redraw(): void {
    const { review } = this;
    this.draw(review && <ReviewPage key={targetKey(review.target)} review={review} />);
  }

  private async show(target: ReviewTarget): Promise<void> {
    if (!this.review || targetKey(this.review.target) !== targetKey(target)) {
      this.review?.close();
      this.review = new Review(this.control, target, () => this.redraw());
    }
    await this.review.refresh();
  }

  private async update(changed: ReadonlySet<string>): Promise<void> {
    const { review } = this;
    if (!review || (review.reviewed && !changed.has(review.target.project))) return;
    await review.refresh();
    // An accepted dialog becomes its session's change, and the review goes along.
    const project = this.control.projects.named(review.target.project);
    const id = project?.sessions.find((session) => session.id === review.target.session)?.change;
    const successor = project?.changes.find(({ change }) => change.id === id && change.title === review.lastTitle);
    if (!review.reviewed && successor) await this.show({ project: review.target.project, change: id });
  }
}

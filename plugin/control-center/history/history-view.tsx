import type { ViewStateResult, WorkspaceLeaf } from "obsidian";
import type { VNode } from "preact";
import * as z from "zod/mini";
import type { Control } from "../../control";
import { Button, Icon } from "../../ui/components";
import { PaceView } from "../../ui/view";
import { History } from "./history";
import { TEXT } from "./strings";

export const HISTORY_VIEW = "pace-history";
const HISTORY_ICON = "history";

const stateSchema = z.object({ project: z.string() });

export async function openHistory({ app: { workspace } }: Control, project: string): Promise<void> {
  const leaf = workspace.getLeavesOfType(HISTORY_VIEW)[0] ?? workspace.getLeaf("tab");
  await leaf.setViewState({ type: HISTORY_VIEW, state: { project }, active: true });
  await workspace.revealLeaf(leaf);
  leaf.view.containerEl.querySelector("input")?.focus();
}

export function HistoryRow({ control, project }: { control: Control; project: string }): VNode {
  return (
    <Button class="pace-row pace-history-row" onClick={() => openHistory(control, project)}>
      <Icon name={HISTORY_ICON} />
      {TEXT.history}
    </Button>
  );
}

export class HistoryView extends PaceView {
  private project: string | undefined;

  constructor(leaf: WorkspaceLeaf, control: Control) {
    super(leaf, control, "pace-history");
  }

  getViewType(): string {
    return HISTORY_VIEW;
  }

  getDisplayText(): string {
    return this.project === undefined ? TEXT.history : `${TEXT.history}: ${this.project}`;
  }

  getIcon(): string {
    return HISTORY_ICON;
  }

  getState(): Record<string, unknown> {
    return { project: this.project };
  }

  async setState(state: unknown, result: ViewStateResult): Promise<void> {
    this.project = stateSchema.safeParse(state).data?.project;
    this.draw(<History key={this.project} control={this.control} name={this.project ?? ""} />);
    await super.setState(state, result);
  }
}

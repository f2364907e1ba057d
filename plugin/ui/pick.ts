import { FuzzySuggestModal, Notice, type App } from "obsidian";
import type { ProjectView } from "../../hook-bridge/protocol/views/project";
import type { Control } from "../control";
import { report } from "../error-words";
import { WORDS } from "../strings";
import { openModal } from "./dialog";

/** With one item there is nothing to ask. */
export function pick<Item>(
  control: Control,
  choice: { placeholder: string; items: Item[]; label: (item: Item) => string },
  picked: (item: Item) => unknown,
): void {
  const choose = (item: Item): void => void Promise.resolve(item).then(picked).catch(report);
  const [first, second] = choice.items;
  if (first === undefined) return void new Notice(WORDS.nothingToPick);
  if (second === undefined) return choose(first);
  const modal = new Picker(control.app, choice.items, choice.label, choose);
  modal.setPlaceholder(choice.placeholder);
  openModal(control, modal);
}

class Picker<Item> extends FuzzySuggestModal<Item> {
  constructor(
    app: App,
    private readonly items: Item[],
    readonly getItemText: (item: Item) => string,
    readonly onChooseItem: (item: Item) => void,
  ) {
    super(app);
  }

  getItems(): Item[] {
    return this.items;
  }
}

export function pickProject(control: Control, items: ProjectView[], picked: (project: ProjectView) => unknown): void {
  pick(control, { placeholder: WORDS.whichProject, items, label: ({ name }) => name }, picked);
}

import { ItemView, Scope, type WorkspaceLeaf } from "obsidian";
import { render, type ComponentChildren } from "preact";
import type { Control } from "../control";

/** One of our tabs. Keys that are typed in it reach its fields, and not Obsidian's own commands. */
export abstract class PaceView extends ItemView {
  constructor(
    leaf: WorkspaceLeaf,
    protected readonly control: Control,
    cls: string,
  ) {
    super(leaf);
    this.contentEl.addClass(cls);
    this.register(() => this.draw(null));
    this.scope = new Scope(this.app.scope);
    this.scope.register(["Mod"], "Enter", () => true);
    this.scope.register([], "Escape", (event) => {
      // Obsidian leaves the view on an Escape that nobody has prevented.
      if (this.contentEl.querySelector("textarea:focus, input:focus")) event.preventDefault();
      return true;
    });
  }

  protected draw(content: ComponentChildren): void {
    render(content, this.contentEl);
  }
}

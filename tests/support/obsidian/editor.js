import { EditorState, StateField } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { applyPatch, structuredPatch } from "diff";
import { ItemView } from "./workspace.js";

const constant = (value) => StateField.define({ create: () => value, update: (kept) => kept });
export const editorInfoField = constant(undefined);
export const editorLivePreviewField = constant(true);

/** A note in a real CodeMirror. Typing stays unsaved until `save`, and outside writes are merged into it. */
export class MarkdownView extends ItemView {
  file = null;
  cm = undefined;
  saved = "";
  editor = {
    getValue: () => this.cm.state.doc.toString(),
    setValue: (insert) => this.cm.dispatch({ changes: { from: 0, to: this.cm.state.doc.length, insert } }),
  };

  getViewType() {
    return "markdown";
  }

  getDisplayText() {
    return this.file?.basename ?? "";
  }

  onload() {
    this.registerEvent(this.app.vault.on("modify", (file) => file.path === this.file?.path && this.merge()));
    this.register(() => this.cm?.destroy());
  }

  async setState({ file }) {
    this.file = this.app.vault.getFileByPath(file);
    this.saved = this.onDisk();
    this.cm?.destroy();
    this.contentEl.empty();
    this.cm = this.createEditor(this.saved, this.contentEl.createDiv("markdown-source-view mod-cm6 is-live-preview"));
  }

  /** Live Preview gives a table cell an editor of its own, with the note's extensions. */
  editCell(text) {
    return this.createEditor(text, this.cm.dom.createDiv("table-cell-wrapper"));
  }

  createEditor(doc, parent) {
    const extensions = [
      editorInfoField.init(() => this),
      editorLivePreviewField,
      EditorView.lineWrapping,
      window.plugin.editorExtensions__,
    ];
    return new EditorView({ state: EditorState.create({ doc, extensions }), parent });
  }

  async save() {
    if (this.editor.getValue() === this.saved) return;
    this.saved = this.editor.getValue();
    await this.app.vault.modify(this.file, this.saved);
  }

  onDisk() {
    return this.app.vault.readSync__(this.file).replaceAll("\r\n", "\n");
  }

  merge() {
    const [before, now] = [this.saved, this.onDisk()];
    if (now === before) return;
    const merged = applyPatch(this.editor.getValue(), structuredPatch("", "", before, now, "", "", { context: 0 }));
    this.saved = now;
    this.editor.setValue(merged === false ? now : merged);
  }
}

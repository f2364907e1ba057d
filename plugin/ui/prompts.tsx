// A question to the person, as a form to confirm.
import { Modal } from "obsidian";
import type { Control } from "../control";
import { errorWords } from "../error-words";
import { WORDS } from "../strings";
import { banner, button } from "./elements";

export interface Field {
  label: string;
  hint?: string;
  value?: string;
  /** More than one makes it a text area. */
  rows?: number;
  optional?: boolean;
}

interface Question<Name extends string> {
  title: string;
  /** What it is about, where the title does not say. Words that were left unsent come back only for the same. */
  subject?: string;
  text?: string;
  /** Draws what the person is asked to agree to. */
  show?: (element: HTMLElement) => void;
  fields?: Record<Name, Field>;
  action: string;
  destructive?: boolean;
  /** The dialog only says why it cannot be done. */
  impossible?: boolean;
  /** If this throws, the dialog stays open with the message and with all that was typed. */
  submit: (values: Record<Name, string>) => Promise<unknown>;
  /** Called once the dialog has closed on a submission. */
  done?: () => void;
}

/** Escape and a stray click close a dialog too, so only Cancel gives up what was typed. */
const unsent = new Map<string, string[]>();

export function ask<Name extends string = never>(control: Control, question: Question<Name>): void {
  const modal = new Modal(control.app).setTitle(question.title);
  const { contentEl, modalEl } = modal;
  modalEl.addClass("pace-modal");
  if (question.text) contentEl.createEl("p", { text: question.text });
  question.show?.(contentEl.createDiv());
  const key = JSON.stringify([question.title, question.subject]);
  const fields = Object.entries<Field>(question.fields ?? {});
  const inputs = fields.map(([name, field]) => ({ name, field, input: drawField(contentEl, field) }));
  inputs.forEach(({ input }, index) => (input.value = unsent.get(key)?.[index] ?? input.value));
  const typed = (): string[] => inputs.map(({ input }) => input.value);
  contentEl.addEventListener("input", () => unsent.set(key, typed()));
  const finish = (): void => {
    unsent.delete(key);
    modal.close();
  };
  const problem = contentEl.createDiv({ attr: { role: "alert" } });

  const submit = async (): Promise<void> => {
    problem.empty();
    try {
      const missing = inputs.find(({ field, input }) => !field.optional && input.value.trim() === "");
      if (missing) throw new Error(WORDS.required(missing.field.label));
      const values = Object.fromEntries(inputs.map(({ name, input }) => [name, input.value.trim()]));
      await question.submit(values as Record<Name, string>);
      finish();
      question.done?.();
    } catch (error) {
      banner(problem, "error", errorWords(error));
    }
  };
  const buttons = modalEl.createDiv({ cls: "modal-button-container" });
  const confirm = button(buttons, question.action, submit, question.destructive ? "mod-warning" : "mod-cta");
  confirm.disabled = question.impossible ?? false;
  const cancel = button(buttons, WORDS.cancel, finish, "mod-cancel");
  contentEl.addEventListener("keydown", (event) => {
    const sends = inputs.some(({ field, input }) => input === event.target && !field.rows);
    if (event.key === "Enter" && !event.isComposing && (sends || event.ctrlKey || event.metaKey)) confirm.click();
  });
  openModal(control, modal);
  // The Enter that ran a command must not also confirm it.
  (inputs[0]?.input ?? cancel).focus({ preventScroll: true });
}

/** A dialog does not outlive the plugin. */
export function openModal(control: Control, modal: Modal): void {
  control.register(() => modal.containerEl.isConnected && modal.close());
  modal.open();
}

function drawField(parent: HTMLElement, field: Field): HTMLInputElement | HTMLTextAreaElement {
  const label = parent.createEl("label", { cls: "pace-field" });
  label.createDiv({ cls: "setting-item-name", text: field.label });
  if (field.hint) label.createDiv({ cls: "setting-item-description", text: field.hint });
  const input = field.rows
    ? label.createEl("textarea", { attr: { rows: field.rows } })
    : label.createEl("input", { type: "text" });
  input.value = field.value ?? "";
  return input;
}

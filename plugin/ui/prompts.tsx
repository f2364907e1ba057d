// A question to the person, as a form to confirm.
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Control } from "../control";
import { errorWords } from "../error-words";
import { WORDS } from "../strings";
import { Button } from "./components";
import { Dialog, openDialog } from "./dialog";

export interface Field {
  label: string;
  hint?: string;
  value?: string;
  /** More than one makes it a text area. */
  rows?: number;
  optional?: boolean;
}

export interface Question<Name extends string> {
  title: string;
  /** What it is about, where the title does not say. Words that were left unsent come back only for the same. */
  subject?: string;
  text?: string;
  /** What the person is asked to agree to. */
  show?: ComponentChildren;
  fields?: Record<Name, Field>;
  /** Further choices, under the fields. */
  below?: ComponentChildren;
  action: string;
  destructive?: boolean;
  /** If this throws, the dialog stays open with the message and with all that was typed. */
  submit: (values: Record<Name, string>) => Promise<unknown>;
  /** Called once the dialog has closed on a submission. */
  done?: () => void;
}

/** Escape and a stray click close a dialog too, so only Cancel gives up what was typed. */
const unsent = new Map<string, Record<string, string>>();

export function ask<Name extends string = never>(control: Control, question: Question<Name>): void {
  openDialog(control, question.title, (close) => <Form question={question} close={close} />);
}

function Form<Name extends string>({ question, close }: { question: Question<Name>; close: () => void }): VNode {
  const key = JSON.stringify([question.title, question.subject]);
  const fields = Object.entries<Field>(question.fields ?? {});
  const typed = (name: string, field: Field): string => unsent.get(key)?.[name] ?? field.value ?? "";
  const [failure, setFailure] = useState<string>();
  const form = useRef<HTMLDivElement>(null);
  const find = (selector: string): HTMLElement | null | undefined => form.current?.querySelector(selector);
  // The Enter that ran a command must not also confirm it.
  useLayoutEffect(() => find(".pace-field :is(input, textarea), .mod-cancel")?.focus({ preventScroll: true }), []);

  const finish = (): void => {
    unsent.delete(key);
    close();
  };
  const submit = async (): Promise<void> => {
    setFailure(undefined);
    try {
      const missing = fields.find(([name, field]) => !field.optional && typed(name, field).trim() === "");
      if (missing) throw new Error(WORDS.required(missing[1].label));
      const values = Object.fromEntries(fields.map(([name, field]) => [name, typed(name, field).trim()]));
      await question.submit(values as Record<Name, string>);
      finish();
      question.done?.();
    } catch (error) {
      setFailure(errorWords(error));
    }
  };
  const onKeyDown = ({ key: pressed, isComposing, ctrlKey, metaKey }: KeyboardEvent): void => {
    const sends = ctrlKey || metaKey || find(".pace-field input:focus");
    if (pressed === "Enter" && !isComposing && sends) find("[data-key=submit]")?.click();
  };

  const confirm = question.destructive ? "mod-warning" : "mod-cta";
  const buttons = (
    <>
      <Button data-key="submit" class={confirm} onClick={submit}>
        {question.action}
      </Button>
      <Button class="mod-cancel" onClick={finish}>
        {WORDS.cancel}
      </Button>
    </>
  );
  return (
    <div class="pace-dialog" ref={form} onKeyDown={onKeyDown}>
      <Dialog failure={failure} buttons={buttons}>
        {question.text && <p>{question.text}</p>}
        {question.show}
        {fields.map(([name, field]) => (
          <FieldInput
            field={{ ...field, value: typed(name, field) }}
            onType={(value) => unsent.set(key, { ...unsent.get(key), [name]: value })}
          />
        ))}
        {question.below}
      </Dialog>
    </div>
  );
}

function FieldInput({ field, onType }: { field: Field; onType: (value: string) => void }): VNode {
  const { label, hint, rows, value } = field;
  const onInput = ({ currentTarget }: { currentTarget: { value: string } }): void => onType(currentTarget.value);
  return (
    <label class="pace-field">
      <div class="setting-item-name">{label}</div>
      {hint && <div class="setting-item-description">{hint}</div>}
      {rows ? <textarea {...{ rows, value, onInput }} /> : <input type="text" {...{ value, onInput }} />}
    </label>
  );
}

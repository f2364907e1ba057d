// What a session asks, exactly as it asked it, with the way to answer. On the desktop and on a phone.
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Ask, Choice, Reply } from "../../hook-bridge/protocol/schemas/ask";
import { translated } from "../language";
import { Banner, Button, Labelled, Visible } from "./components";

export const ASK_TEXT = translated(
  {
    answer: "Your answer",
    other: "Or in your own words",
    send: "Send answer",
    allow: "Allow once",
    deny: "Deny",
    why: "If you deny it, say why (optional)",
  },
  {
    answer: "你的答复",
    other: "或者自己填写",
    send: "发送答复",
    allow: "允许一次",
    deny: "拒绝",
    why: "如果拒绝，可说明原因",
  },
);

/** The next prompt takes the place of the last, and a double click must not allow both. */
const SETTLE_MS = 700;

interface Draft {
  picked: string[];
  typed: string;
}

/** By the ask's ID, so that words outlast a sidebar that is closed. */
const unsent = new Map<string, Draft[]>();

interface Props {
  ask: Ask;
  /** Without it, the ask is only shown. */
  send?: (reply: Reply) => Promise<unknown>;
  /** In place of "Send answer". */
  action?: string;
  /** More buttons. */
  children?: ComponentChildren;
}

export function AskForm({ ask, send, action = ASK_TEXT.send, children }: Props): VNode {
  const [drafts, setDrafts] = useState(unsent.get(ask.id) ?? []);
  const draftAt = (index: number): Draft => drafts[index] ?? { picked: [], typed: "" };
  const editAt = (index: number): Edit | undefined =>
    send &&
    ((edit) => {
      const edited = Object.assign([...drafts], { [index]: { ...draftAt(index), ...edit } });
      unsent.set(ask.id, edited);
      setDrafts(edited);
    });

  if (ask.kind === "permission") {
    return (
      <div class="pace-ask">
        <Permission ask={ask} />
        <Words label={ASK_TEXT.why} rows={1} draft={draftAt(0)} edit={editAt(0)} />
        {send && <Decision send={send} reason={draftAt(0).typed.trim()} />}
      </div>
    );
  }
  const choices = ask.kind === "choices" ? ask.choices : [{ question: ask.text, options: [] }];
  const answers = choices.map((_, index) => answerOf(draftAt(index)));
  return (
    <div class="pace-ask">
      {choices.map((choice, index) => (
        <Question choice={choice} draft={draftAt(index)} edit={editAt(index)} />
      ))}
      <div class="pace-buttons">
        {send && (
          <Button class="mod-cta" off={answers.includes("")} onClick={() => send({ kind: "answers", answers })}>
            {action}
          </Button>
        )}
        {children}
      </div>
    </div>
  );
}

type Edit = (edit: Partial<Draft>) => void;

function answerOf({ picked, typed }: Draft): string {
  return [...picked, typed.trim()].filter(Boolean).join(", ");
}

function Question({ choice, draft, edit }: { choice: Choice; draft: Draft; edit?: Edit }): VNode {
  const { question, options, multiSelect } = choice;
  const { picked } = draft;
  const toggled = (label: string): string[] =>
    picked.includes(label) ? picked.filter((each) => each !== label) : [...(multiSelect ? picked : []), label];
  return (
    <>
      <div class="pace-ask-message" tabIndex={0}>
        <div>
          <Visible text={question} />
        </div>
      </div>
      {options.map(({ label, description = "" }) => (
        <Button
          class="pace-ask-option"
          aria-pressed={picked.includes(label)}
          off={!edit}
          onClick={() => edit?.({ picked: toggled(label) })}
        >
          <span>
            <Visible text={label} />
          </span>
          <span class="pace-muted">
            <Visible text={description} />
          </span>
        </Button>
      ))}
      <Words
        label={options.length > 0 ? ASK_TEXT.other : ASK_TEXT.answer}
        rows={options.length > 0 ? 1 : 2}
        {...{ draft, edit }}
      />
    </>
  );
}

function Words({ label, rows, draft, edit }: { label: string; rows: number; draft: Draft; edit?: Edit }): VNode | null {
  if (!edit) return null;
  return (
    <Labelled label={label}>
      <textarea
        {...{ rows, placeholder: label, value: draft.typed }}
        onInput={({ currentTarget }) => edit({ typed: currentTarget.value })}
      />
    </Labelled>
  );
}

/** Nothing of it is folded or scrolls out of sight: the buttons come after all of it. */
function Permission({ ask }: { ask: Extract<Ask, { kind: "permission" }> }): VNode {
  return (
    <>
      {ask.why && <Banner tone="warning" text={ask.why} />}
      <strong>
        <Visible text={ask.tool} />
      </strong>
      {ask.fields.map(({ name, value }) => (
        <div>
          <div class="pace-muted">
            <Visible text={name} />
          </div>
          <pre>
            <Visible text={value} />
          </pre>
        </div>
      ))}
    </>
  );
}

function Decision({ send, reason }: Required<Pick<Props, "send">> & { reason: string }): VNode {
  const [isNew, setNew] = useState(true);
  useLayoutEffect(() => {
    const timer = window.setTimeout(() => setNew(false), SETTLE_MS);
    return () => window.clearTimeout(timer);
  }, []);
  return (
    <div class="pace-buttons">
      <Button class="mod-cta" off={isNew} onClick={() => send({ kind: "allow" })}>
        {ASK_TEXT.allow}
      </Button>
      <Button off={isNew} onClick={() => send({ kind: "deny", reason })}>
        {ASK_TEXT.deny}
      </Button>
    </div>
  );
}

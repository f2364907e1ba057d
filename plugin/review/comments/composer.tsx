import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, IconButton, Labelled } from "../../ui/components";
import { AboutLine } from "./comment";
import { isTargeted, type Draft } from "./draft";
import { TEXT } from "./strings";
import { useKeptKeyboard } from "./use-kept-keyboard";

interface Props {
  draft: Draft;
  /** For a comment that is about nothing in particular. */
  placeholder?: string;
  /** Called before the comment is added or given up. */
  onLeave?: (field: HTMLElement) => void;
}

/** The field in which the next comment is typed. */
export function Composer({ draft, placeholder = TEXT.whatShouldChange, onLeave }: Props): VNode {
  const { typing } = draft;
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (!draft.wantsFocus) return;
    draft.wantsFocus = false;
    field.current?.focus({ preventScroll: true });
    field.current?.closest(".pace-thread")?.scrollIntoView({ block: "nearest" });
  });
  const box = useKeptKeyboard(draft);
  const leave = (how: "add" | "discard"): void => {
    if (field.current) onLeave?.(field.current);
    draft[how]();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    const isEmpty = draft.all().length === draft.added.length;
    const adds =
      event.key === "Enter" && (event.target === field.current ? !event.shiftKey : event.ctrlKey || event.metaKey);
    if (!adds && !(event.key === "Escape" && isEmpty)) return;
    event.preventDefault();
    leave(adds ? "add" : "discard");
  };
  const onCode = typing.file !== undefined;
  const suggestible = typing.lines && !typing.lines.removed && typing.suggestion === undefined;

  return (
    <div class="pace-composer" ref={box}>
      {isTargeted(typing) && (
        <div class="pace-composer-about">
          <AboutLine about={typing} />
          {!onCode && <IconButton icon="x" label={TEXT.wholeChange} onClick={() => draft.aim({})} />}
        </div>
      )}
      <Labelled label={TEXT.comment}>
        <textarea
          ref={field}
          rows={1}
          placeholder={isTargeted(typing) ? TEXT.whatShouldChange : placeholder}
          value={typing.text}
          onInput={({ currentTarget }) => draft.type({ text: currentTarget.value })}
          onKeyDown={onKeyDown}
        />
      </Labelled>
      {typing.suggestion !== undefined && (
        <Labelled label={TEXT.replacement}>
          <textarea
            class="pace-suggestion"
            placeholder={TEXT.deletesLines}
            spellcheck={false}
            value={typing.suggestion}
            onInput={({ currentTarget }) => draft.type({ suggestion: currentTarget.value })}
            onKeyDown={onKeyDown}
          />
        </Labelled>
      )}
      <div class="pace-buttons">
        <Button onClick={() => leave("add")}>{TEXT.add}</Button>
        {suggestible && (
          <Button onClick={() => draft.aim({ ...draft.typing, suggestion: typing.code })}>{TEXT.suggest}</Button>
        )}
        {onCode && <Button onClick={() => leave("discard")}>{TEXT.discard}</Button>}
      </div>
    </div>
  );
}

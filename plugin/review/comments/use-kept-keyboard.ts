import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Draft } from "./draft";

/** Which of a draft's fields had the keyboard, and what was selected in it. */
const carets = new WeakMap<Draft, { field: number; from: number; to: number }>();

/** A comment's box follows its lines while the agent writes, and the keyboard goes with it. */
export function useKeptKeyboard(draft: Draft): RefObject<HTMLDivElement | null> {
  const box = useRef<HTMLDivElement>(null);
  const fields = (): HTMLTextAreaElement[] => [...(box.current?.querySelectorAll("textarea") ?? [])];
  const remember = (): void =>
    fields().forEach((element, field) => {
      if (element !== element.ownerDocument.activeElement) return;
      carets.set(draft, { field, from: element.selectionStart, to: element.selectionEnd });
    });
  remember();
  useLayoutEffect(() => remember, []);
  useLayoutEffect(() => {
    const caret = carets.get(draft);
    const element = caret && fields()[caret.field];
    carets.delete(draft);
    if (!element || element.ownerDocument.activeElement !== element.ownerDocument.body) return;
    element.focus({ preventScroll: true });
    element.setSelectionRange(caret.from, caret.to);
  });
  return box;
}

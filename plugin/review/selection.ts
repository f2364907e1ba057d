import type { About } from "./comments";

const HIGHLIGHT = "pace-quote";

/** The selected text and its place on screen, if all of it is inside `element`. */
export function selectionIn(element: HTMLElement): { about: About; box: DOMRect } | undefined {
  const selection = element.ownerDocument.getSelection();
  const quote = selection?.toString().trim();
  if (!selection || !quote) return undefined;
  const range = selection.getRangeAt(0);
  const around = range.commonAncestorContainer;
  if (!element.contains(around)) return undefined;
  const task = around.parentElement?.closest<HTMLElement>("[data-task-id]")?.dataset.taskId;
  return { about: { quote, task }, box: range.getBoundingClientRect() };
}

/** Marks the first place of each quote without touching the elements, so a selection that is being made stays. */
export function highlightQuotes(element: HTMLElement, quotes: string[]): void {
  // A popped-out tab has highlights of its own.
  const view = element.ownerDocument.defaultView;
  if (!view?.Highlight) return;
  const { CSS, Highlight } = view;
  if (quotes.length === 0) return void CSS.highlights.delete(HIGHLIGHT);
  const nodes: Node[] = [];
  const walker = element.ownerDocument.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) nodes.push(walker.currentNode);
  const text = nodes.map(({ nodeValue }) => nodeValue).join("");

  const pointAt = (offset: number): [Node, number] => {
    for (const node of nodes) {
      const length = node.nodeValue?.length ?? 0;
      if (offset <= length) return [node, offset];
      offset -= length;
    }
    return [element, 0];
  };
  // A selection's white space is the screen's, not the source's.
  const solid = [...text.matchAll(/\S/g)];
  const squeezed = solid.map(([character]) => character).join("");
  const ranges = quotes.flatMap((quote) => {
    const wanted = quote.replace(/\s/g, "");
    const at = squeezed.indexOf(wanted);
    const [first, last] = [solid[at], solid[at + wanted.length - 1]];
    if (!first || !last) return [];
    const range = element.ownerDocument.createRange();
    range.setStart(...pointAt(first.index));
    range.setEnd(...pointAt(last.index + 1));
    return [range];
  });
  CSS.highlights.set(HIGHLIGHT, new Highlight(...ranges));
}

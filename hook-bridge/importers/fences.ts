const FENCE = /^[ \t]*(?:[-*+] +|\d{1,9}[.)] +)?(`{3,}|~{3,})([^`]*)$/;

/**
 * Models quote a file that has code blocks inside a fence of the same length. CommonMark then reads the rest of the
 * plan inside out and hides real tasks, so a fence that names a language is taken to open a block inside the current
 * one. Gives the lines of those inner fences, and the line of a fence that nothing closes.
 */
export function pairFences(lines: string[]): { inner: Set<number>; unclosed: number | undefined } {
  const inner = new Set<number>();
  let open: { line: number; mark: string; depth: number; inner: number[] } | undefined;
  for (const [line, text] of lines.entries()) {
    const [, mark, info = ""] = (text.length < 200 && FENCE.exec(text)) || [];
    if (!mark) continue;
    if (!open) open = { line, mark, depth: 1, inner: [] };
    else if (mark.startsWith(open.mark)) {
      open.depth += info.trim() ? 1 : -1;
      if (open.depth > 0) open.inner.push(line);
      else {
        for (const nested of open.inner) inner.add(nested);
        open = undefined;
      }
    }
  }
  return { inner, unclosed: open?.line };
}

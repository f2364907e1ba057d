/** Reads FILE:LINE. A compiler's column, an editor's range and GitHub's `#L12` are understood too. */
export function readPlace(text: string): { file: string; line: number } | undefined {
  const [, file, line] = /^(.+?)(?::|#L)(\d+)(?:[:-]L?\d+)?:?$/.exec(text.trim()) ?? [];
  return file === undefined ? undefined : { file, line: Number(line) };
}

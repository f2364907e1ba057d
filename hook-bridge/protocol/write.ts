export interface TextEdit {
  from: string;
  to: string;
  everywhere: boolean;
}

/** One file that a tool or a shell command is about to change. */
export interface Write {
  /** Absolute. Links are unresolved until the gate has looked at it. */
  path: string;
  how: "replace" | "append" | "edit" | "remove";
  /** What is written or appended, where that is known. */
  text?: string;
  edits?: TextEdit[];
  /** The path is a folder that is made, removed, moved or written into as a whole. A sample of its files follows. */
  folder?: boolean;
  /** The path is a pattern such as `src/*.ts`, which stands for files that cannot be named. */
  unnamed?: boolean;
}

/** The file as it would be. Like Claude Code's Edit, this matches text whatever the file's line ends. */
export function textAfter({ how, text, edits }: Write, before = ""): string | undefined {
  if (how === "remove") return "";
  if (how === "replace") return text;
  if (how === "append") return text === undefined ? undefined : before + text;
  let result = edits && withLf(before);
  for (const { from, to, everywhere } of edits ?? []) {
    const old = withLf(from);
    if (!result?.includes(old)) return undefined;
    result = everywhere && old !== "" ? result.replaceAll(old, () => to) : result.replace(old, () => to);
  }
  return result;
}

export function withLf(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

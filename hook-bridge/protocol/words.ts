export function clip(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

/** How an agent counts the text that it passes on to its model. */
export type TextSize = (text: string) => number;

export const inCharacters: TextSize = (text) => text.length;
export const inBytes: TextSize = (text) => new TextEncoder().encode(text).length;

/** `clip`, to a size that may be more than the length. */
export function clipToSize(text: string, most: number, sizeOf: TextSize): string {
  let clipped = clip(text, most);
  while (sizeOf(clipped) > most && clipped.length > 1) {
    // No character counts for more than three.
    clipped = clip(clipped, clipped.length - Math.ceil((sizeOf(clipped) - most) / 3));
  }
  return clipped;
}

/** "a, b, c and 4 more". */
export function listOf(items: string[], most = 3): string {
  const shown = items.slice(0, most).join(", ");
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

export function chineseList(items: string[], most = 3): string {
  return items.slice(0, most).join("、") + (items.length > most ? ` 等 ${items.length} 个` : "");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** One literal word for a POSIX shell. */
export function shellWord(text: string): string {
  return /^[\w./@+:-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** One literal word for PowerShell, which takes curly quotes for straight ones. */
export function powerShellWord(text: string): string {
  return `'${text.replace(/['\u2018-\u201b]/g, "$&$&")}'`;
}

/** A short name for a text (FNV-1a), where loading node:crypto would cost too much and nothing is at stake. */
export function digestOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}

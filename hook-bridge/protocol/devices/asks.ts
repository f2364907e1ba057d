// What a device is shown of a session's ask. It goes through the vault, which takes no code and no secret.
import { indentOf, isBlank, isListItem, scanFences } from "../markdown/lines";
import { redact } from "../redact";
import type { Ask, Choice } from "../schemas/ask";

const LEFT_OUT = "[…]";

/** Undefined for a permission prompt, which is code more often than not. */
export function choicesForDevice(ask: Ask): Choice[] | undefined {
  if (ask.kind === "permission") return undefined;
  const choices = ask.kind === "choices" ? ask.choices : [{ question: ask.text, options: [] }];
  return choices.map(({ question, options, multiSelect }: Choice) => ({
    question: proseOf(question),
    options: options.map(({ label, description = "" }) => ({
      label: proseOf(label),
      description: proseOf(description),
    })),
    multiSelect,
  }));
}

/** Without its code blocks, fenced or indented, also in a quotation. Of what is indented, only a list's items stay. */
function proseOf(text: string): string {
  const kept: string[] = [];
  let isInList = false;
  for (const line of scanFences(text.replace(/^(?: {0,3}> ?)+/gm, "")).lines) {
    const isIndented = indentOf(line.raw) >= 4;
    if (!isBlank(line)) isInList = isListItem(line) && (isInList || !isIndented);
    const isCode = line.fence !== undefined || (isIndented && !isInList && !isBlank(line));
    const last = kept.findLastIndex((each) => each.trim() !== "");
    if (!isCode) kept.push(line.raw);
    else if (kept[last] === LEFT_OUT) kept.length = last + 1;
    else kept.push(LEFT_OUT);
  }
  return redact(kept.join("\n"));
}

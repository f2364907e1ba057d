import { button, icon } from "../ui/elements";

interface PathChoice {
  words: { other: string; label: string; hint: string; use: string };
  /** Without it, the field is not folded away. */
  found: { symbol: string; name: string; path: string } | undefined;
  typed: string;
  onType: (typed: string) => void;
  use: (typed: string) => Promise<void>;
}

/** A path that the set-up has found, and a field for the person to name another. */
export function drawPathChoice(parent: HTMLElement, { words, found, typed, onType, use }: PathChoice): void {
  if (found) {
    const line = parent.createDiv({ cls: "pace-path" });
    icon(line, found.symbol);
    line.createSpan({ text: found.name });
    line.createEl("code", { text: found.path });
    parent = parent.createEl("details", { cls: "pace-other-path", attr: { "data-key": words.label } });
    parent.createEl("summary", { text: words.other });
  }
  const row = parent.createDiv({ cls: "pace-path" });
  const input = row.createEl("input", { type: "text", placeholder: words.label, attr: { "aria-label": words.label } });
  input.value = typed;
  input.addEventListener("input", () => onType(input.value));
  const confirm = button(row, words.use, () => use(input.value));
  input.addEventListener("keydown", ({ key, isComposing }) => key === "Enter" && !isComposing && confirm.click());
  parent.createDiv({ cls: "setting-item-description", text: words.hint });
}

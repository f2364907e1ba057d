export function checkbox(
  parent: HTMLElement,
  { name, desc }: { name: string; desc?: string },
  checked: boolean,
  onChange: (checked: boolean) => void,
): HTMLInputElement {
  const label = parent.createEl("label", { cls: "pace-choice" });
  const input = label.createEl("input", { type: "checkbox", attr: { "data-key": name } });
  input.checked = checked;
  input.addEventListener("change", () => onChange(input.checked));
  const words = label.createDiv({ text: name });
  if (desc) words.createDiv({ cls: "setting-item-description", text: desc });
  return input;
}

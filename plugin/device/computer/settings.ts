import type { Setting, SettingDefinitionItem } from "obsidian";
import type { PairedDevice } from "../../../hook-bridge/protocol/devices/device-settings";
import type { Control } from "../../control";
import { report } from "../../error-words";
import { ago } from "../../language";
import { button, redraw } from "../../ui/elements";
import { drawText } from "../../ui/visible-text";
import { confirmDevice } from "./computer";
import { TEXT } from "./strings";

/** Neither is among the store's settings, which may be synced. */
export function deviceSettings(control: Control): SettingDefinitionItem {
  return {
    type: "group",
    heading: TEXT.heading,
    items: [
      { name: TEXT.paired, desc: TEXT.pairedHint, render: (row) => drawPaired(row, control) },
      { name: TEXT.command, desc: TEXT.commandHint, render: (row) => drawCommand(row, control) },
    ],
  };
}

function drawPaired({ infoEl }: Setting, control: Control): () => void {
  const element = infoEl.createDiv({ cls: "pace-paired" });
  const drawDevice = ({ name, pairedAt }: PairedDevice): void => {
    const row = element.createDiv({ cls: "pace-buttons" });
    const words = row.createSpan();
    drawText(words, name);
    words.createSpan({ cls: "pace-muted", text: ` · ${TEXT.since(ago(pairedAt))}` });
    const unpair = async (): Promise<void> => (await control.host()).unpairDevice(name).then(draw);
    button(row, TEXT.unpair, unpair).setAttribute("aria-label", TEXT.unpairNamed(name));
  };
  const draw = async (): Promise<void> => {
    const { devices } = await (await control.host()).readDeviceSettings();
    redraw(element, () => {
      if (devices.length === 0) element.createEl("p", { cls: "pace-muted", text: TEXT.none });
      devices.forEach(drawDevice);
      button(element, TEXT.confirm, () => confirmDevice(control, draw));
    });
  };
  draw().catch(report);
  return () => element.remove();
}

/** It is saved when the field is left, and not at each key: half a command must never run. */
function drawCommand({ infoEl }: Setting, control: Control): () => void {
  const field = infoEl.createDiv({ cls: "pace-field" });
  const input = field.createEl("input", { type: "text", attr: { "aria-label": TEXT.command, spellcheck: false } });
  let stored: string | undefined;
  const load = async (): Promise<void> => {
    stored = (await (await control.host()).readDeviceSettings()).command ?? "";
    input.value ||= stored;
  };
  const save = async (): Promise<void> => {
    if (stored !== undefined && input.value !== stored) await (await control.host()).setCommand((stored = input.value));
  };
  const loaded = load();
  loaded.catch(report);
  input.addEventListener("change", () => void loaded.then(save).catch(report));
  return () => {
    save().catch(report);
    field.remove();
  };
}

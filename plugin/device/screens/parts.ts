// The pieces that a device's screens share.
import type { DeviceRequest } from "../../../hook-bridge/protocol/devices/notes";
import { ANSWER_REFUSALS } from "../../../hook-bridge/protocol/devices/refusals";
import type { Control } from "../../control";
import { errorWords } from "../../error-words";
import { LANGUAGE } from "../../language";
import { drawText } from "../../ui/visible-text";
import type { Sent, Subject } from "../outbox";
import { TEXT } from "../strings";
import type { ThisDevice } from "../this-device";

export interface Screen {
  control: Control;
  device: ThisDevice;
  /** Leads to what is open for a change, or without one to the first screen. */
  go(subject?: Subject): void;
}

export function group(parent: HTMLElement, heading: string): HTMLElement {
  const element = parent.createEl("section");
  element.createEl("h2", { text: heading });
  return element;
}

export function drawComment(
  row: HTMLElement,
  { task, file, quote, text, reply }: DeviceRequest["thread"][number],
): void {
  const words = row.createDiv({ cls: "pace-device-words pace-device-comment" });
  const about = task ?? file ?? quote;
  if (about) drawText(words.createDiv({ cls: "pace-muted" }), about);
  drawText(words.createDiv(), text);
  if (reply !== undefined) drawText(words.createDiv({ cls: "pace-muted" }), TEXT.reply(reply));
}

interface Delivery {
  tone: "info" | "success" | "error";
  label: string;
  text: string;
}

/** A computer that has no device left publishes nothing, and so cannot say that it refuses. */
export function deliveryOf(device: ThisDevice, { outcome, computer }: Sent): Delivery {
  const result = outcome?.result ?? (device.computers().some(({ id }) => id === computer) ? undefined : "unpaired");
  if (result === undefined) return { tone: "info", label: TEXT.sent, text: TEXT.sentText };
  if (result === "received") return { tone: "success", label: TEXT.received, text: TEXT.receivedText };
  const detail = outcome?.detail && errorWords({ message: outcome.detail, sentence: outcome.sentence });
  const why = [ANSWER_REFUSALS[result][LANGUAGE], detail].filter(Boolean).join(" ");
  return { tone: "error", label: TEXT.refused, text: why };
}

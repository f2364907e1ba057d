import { ANSWER_REFUSALS } from "../../hook-bridge/protocol/devices/refusals";
import { errorWords } from "../error-words";
import { LANGUAGE } from "../language";
import type { Tone } from "../ui/components";
import type { Sent } from "./outbox";
import { TEXT } from "./strings";
import type { ThisDevice } from "./this-device";

/** What has become of an answer. A computer that has no device left publishes nothing, so then it is not known. */
export function deliveryOf(
  device: ThisDevice,
  { outcome, computer }: Sent,
): { tone: Tone; label: string; text: string } {
  if (!outcome) {
    return device.computers().some(({ id }) => id === computer)
      ? { tone: "info", label: TEXT.sent, text: TEXT.sentText }
      : { tone: "warning", label: TEXT.unconfirmed, text: TEXT.unconfirmedText };
  }
  if (outcome.result === "received") return { tone: "success", label: TEXT.received, text: TEXT.receivedText };
  const detail = outcome.detail && errorWords({ message: outcome.detail, sentence: outcome.sentence });
  const why = [ANSWER_REFUSALS[outcome.result][LANGUAGE], detail].filter(Boolean).join(" ");
  return { tone: "error", label: TEXT.refused, text: why };
}

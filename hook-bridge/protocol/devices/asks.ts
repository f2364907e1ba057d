// What a device is shown of a session's ask. It goes through the vault, which takes no code and no secret.
import { scanFences } from "../markdown/lines";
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

function proseOf(text: string): string {
  const lines = scanFences(text).lines.flatMap((line) => {
    if (line.fence) return line.fence.opener === line ? [LEFT_OUT] : [];
    return [line.raw];
  });
  return redact(lines.join("\n"));
}

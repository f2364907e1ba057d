// What the plugin and the bridge's process say to each other: one JSON object a line.
import type { Readable, Writable } from "node:stream";
import type { Stated } from "../protocol/refusal";

/** In a bare list, JSON would turn `undefined` into `null`. A function stays with the caller, and is called back. */
export type Argument = { value?: unknown; isCallback?: true };

export type Request = { id: number; method: string; args: Argument[] };

export type Response = { id: number } & (
  | { kind: "result"; value?: unknown }
  | { kind: "error"; error: Stated }
  | { kind: "callback"; position: number; args: Argument[] }
);

export function toArguments(values: unknown[]): Argument[] {
  return values.map((value) => (typeof value === "function" ? { isCallback: true } : { value }));
}

/** Resolves once the message has left, or cannot. */
export function send(output: Writable, message: Request | Response): Promise<void> {
  const line = `${JSON.stringify(message)}\n`;
  return new Promise((sent) => output.write(line, () => sent()));
}

/** Node's own reader of lines also breaks at U+2028, which JSON leaves unescaped. */
export function onLines(input: Readable, take: (line: string) => void): void {
  let begun = "";
  input.setEncoding("utf8").on("data", (chunk: string) => {
    const lines = chunk.split("\n");
    lines[0] = begun + lines[0];
    begun = lines.pop() ?? "";
    for (const line of lines) take(line);
  });
  input.resume();
}

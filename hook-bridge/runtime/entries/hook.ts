// What the agent runs for each event. It uses plain file descriptors, because setting up a stream takes milliseconds.
import { readFileSync, writeSync } from "node:fs";
import { callKind } from "../call-kind";
import { ownProcess } from "../own-process";
import { loadBridge } from "../parts";

/** A pipe takes this much whole, even if it would not wait for more. */
const ONE_WRITE_BYTES = 4096;

let isStreaming = false;

function write(descriptor: 1 | 2, text: string): void {
  isStreaming ||= Buffer.byteLength(text) > ONE_WRITE_BYTES;
  if (isStreaming) (descriptor === 1 ? process.stdout : process.stderr).write(text);
  else writeSync(descriptor, text);
}

const input = readFileSync(0);
const runtime = {
  ...ownProcess(),
  readInput: () => input,
  stdout: (text: string) => write(1, text),
  stderr: (text: string) => write(2, text),
};

void loadBridge(runtime, callKind(input.toString("latin1")))
  .runHook(__dirname)
  .then((code) => {
    process.exitCode = code;
    // Ending as soon as the reply is out spares Node taking its heap apart.
    if (!isStreaming) process.exit();
  });

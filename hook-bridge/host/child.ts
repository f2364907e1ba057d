import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { clearTimeout, setTimeout } from "node:timers";
import type { Environment } from "../protocol/environment";
import { messageOf, Refusal, refusal } from "../protocol/refusal";
import { BRIDGE_STOPPED } from "../protocol/refusals/host";
import { clip } from "../protocol/words";
import { onLines, send, toArguments, type Response } from "./messages";

/** WSL may have to boot first. */
const START_PATIENCE_MS = 60_000;

export interface Command {
  words: string[];
  env: Environment;
  cwd: string;
  /** Written before the first call. */
  input?: string;
}

type Waiting = { resolve(value: unknown): void; reject(error: Error): void };

/** A process that runs `serveHost`, as its caller sees it. */
export class Child {
  /** Resolves to the reason, once the process is gone. */
  readonly ended: Promise<string>;
  private readonly running: ChildProcessWithoutNullStreams;
  private readonly waiting = new Map<number, Waiting>();
  /** They outlast their call: a watch reports for as long as the process lives. */
  private readonly callbacks = new Map<number, unknown[]>();
  private lastId = 0;
  /** The end of what it has printed that is no message. */
  private printed = "";
  private why: string | undefined;

  private constructor({ words: [program = "", ...args], env, cwd, input }: Command) {
    const running = (this.running = spawn(program, args, { env, cwd, windowsHide: true }));
    // A process that has gone closes the pipe, and its end tells more than that error does.
    running.stdin.on("error", () => undefined).write(input ?? "");
    onLines(running.stdout, (line) => this.read(line));
    onLines(running.stderr, (line) => this.note(line));
    this.ended = new Promise<string>((resolve) => {
      running.on("error", (error) => resolve(error.message));
      running.on("close", (status, signal) => resolve(signal ?? this.complaint() ?? `exit status ${status}`));
    }).then((why) => this.lose(why));
  }

  /** Starts it, and makes the first call. `failure` words the refusal for a process that does not get that far. */
  static async open(command: Command, first: [string, unknown], failure: (why: string) => Error): Promise<Child> {
    let child: Child;
    try {
      child = new Child(command);
    } catch (error) {
      throw failure(messageOf(error));
    }
    const patience = setTimeout(() => child.abandon(), START_PATIENCE_MS);
    try {
      await child.call(first[0], [first[1]]);
      return child;
    } catch (error) {
      child.end();
      throw child.why === undefined ? error : failure(child.why);
    } finally {
      clearTimeout(patience);
    }
  }

  call(method: string, args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.why !== undefined) throw refusal(BRIDGE_STOPPED, { why: this.why });
      const id = ++this.lastId;
      void send(this.running.stdin, { id, method, args: toArguments(args) });
      this.waiting.set(id, { resolve, reject });
      if (args.some((arg) => typeof arg === "function")) this.callbacks.set(id, args);
    });
  }

  /** It finishes the calls that are under way, and exits. A signal would not cross a launcher; the pipe's end does. */
  end(): void {
    this.running.stdin.end();
  }

  /** What a launcher has started may outlive it, and hold the pipes open. */
  private abandon(): void {
    this.lose(`no answer in ${START_PATIENCE_MS / 1000} s`);
    this.running.kill("SIGKILL");
  }

  private lose(why: string): string {
    this.why ??= why;
    for (const call of this.waiting.values()) call.reject(refusal(BRIDGE_STOPPED, { why }));
    return why;
  }

  private read(line: string): void {
    if (!line.startsWith('{"id":')) return this.note(line);
    const response = JSON.parse(line) as Response;
    if (response.kind === "callback") {
      const callback = this.callbacks.get(response.id)?.[response.position] as (...args: unknown[]) => void;
      return callback(...response.args.map(({ value }) => value));
    }
    const call = this.waiting.get(response.id);
    this.waiting.delete(response.id);
    if (response.kind === "result") return call?.resolve(response.value);
    const { message, sentence } = response.error;
    call?.reject(sentence ? new Refusal({ message, sentence }) : new Error(message));
  }

  private note(line: string): void {
    if (line.trim() === "") return;
    this.printed = `${this.printed}\n${line}`.slice(-4000);
    // The bridge's own reports belong in Obsidian's console.
    if (line.startsWith("PACE Control")) console.error(line);
  }

  /** Node names the error before its stack. Another program says what is wrong last. */
  private complaint(): string | undefined {
    const line = this.printed.match(/^\w*Error\b.*/gm)?.at(-1) ?? this.printed.split("\n").at(-1);
    return line ? clip(line.trim(), 200) : undefined;
  }
}

import type { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { statementOf } from "../protocol/refusal";
import { answerFrom, type Answer } from "./answer";
import { onLines, send, toArguments, type Request } from "./messages";
import { openHost, openSetup, type HostOpening, type HostProcess, type SetupOpening } from "./openings";

/** How long the calls that are under way may take once the plugin has gone. */
const GRACE_MS = 10_000;

/** Answers the plugin's calls, each as soon as it can. It resolves once the input has ended, and the process should too. */
export async function serveHost({
  input,
  output,
  ...own
}: HostProcess & { input: Readable; output: Writable }): Promise<void> {
  let answer: Answer = answerFrom({
    openHost: (opening: HostOpening) => void (answer = openHost(own, opening)),
    openSetup: (opening: SetupOpening) => void (answer = openSetup(own, opening)),
  });
  const respond = async ({ id, method, args }: Request): Promise<void> => {
    const callBack =
      (position: number) =>
      (...values: unknown[]) =>
        void send(output, { id, kind: "callback", position, args: toArguments(values) });
    try {
      const given = args.map(({ value, isCallback }, position) => (isCallback ? callBack(position) : value));
      await send(output, { id, kind: "result", value: await answer(method, given) });
    } catch (error) {
      await send(output, { id, kind: "error", error: statementOf(error) });
    }
  };

  const underWay = new Set<Promise<unknown>>();
  // Obsidian may die in the middle of an action, which must still be finished.
  output.on("error", () => undefined);
  onLines(input, (line) => {
    const responding = respond(JSON.parse(line) as Request).finally(() => underWay.delete(responding));
    underWay.add(responding);
  });
  await new Promise((resolve) => input.on("end", resolve).on("error", resolve));
  await Promise.race([Promise.all(underWay), sleep(GRACE_MS, undefined, { ref: false })]);
}

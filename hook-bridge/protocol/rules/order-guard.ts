// The agent may make a change wait. Only a person ends the wait early.
import { afterIn } from "../artifacts/after-field";
import { indexLinesIn, wrappedText } from "../artifacts/plan-file";
import { scanLive } from "../markdown/lines";
import type { Attempt } from "./attempt";

export function keepOrder({ target, before = "", after }: Attempt): string | undefined {
  if (target.kind !== "artifact" || target.name !== "implementation_plan.md" || after === undefined) return undefined;
  if (!/after/i.test(before)) return undefined;
  const [was, is] = [indexOf(before), indexOf(after)];
  for (const [id, { predecessor, status }] of was) {
    if (predecessor === undefined) continue;
    const isDropped = is.get(id)?.predecessor !== predecessor;
    if (isDropped) return `${id} comes after ${predecessor}. Only the person changes that order; ask them.`;
    const isTicked = is.get(predecessor)?.status === "x" && was.get(predecessor)?.status !== "x";
    if (isTicked && status !== "x") return `${id} waits for ${predecessor}, which only \`pace close\` ticks.`;
  }
}

/** As on the board, the first line of an ID counts. */
function indexOf(text: string): Map<string, { predecessor: string | undefined; status: string }> {
  const { lines } = scanLive(text);
  const index = indexLinesIn(lines).toReversed();
  return new Map(index.map((line) => [line.id, { predecessor: afterIn(wrappedText(line, lines)), ...line.box }]));
}

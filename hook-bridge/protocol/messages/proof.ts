// What the model is told of a proof.
import type { Proof } from "../schemas/proof";
import { clip } from "../words";
import { trialsOf } from "../work/proof/verdict";
import { proofSentences } from "../work/proof/wording";

const MOST_CHARACTERS = 1100;

/** `pace` is how the model calls the CLI. It is given where the runs had a limit, which `pace prove` has not. */
export function proofLines(proof: Proof | undefined, pace?: string): string[] {
  const sentences = proofSentences(proof, "en");
  if (!proof || sentences.length === 0) return [];
  const wasCut = trialsOf(proof).some(({ doubt }) => doubt === "out-of-time" || doubt === "too-large");
  const hint = pace && wasCut ? [`\`${pace} prove\` has no limit.`] : [];
  return [clip(sentences.join("\n"), MOST_CHARACTERS), ...hint];
}

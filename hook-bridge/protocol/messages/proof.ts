// What the model is told of a proof.
import type { Proof } from "../schemas/proof";
import { clip } from "../words";
import { trialsOf } from "../work/proof/verdict";
import { proofSentences } from "../work/proof/wording";

const MOST_CHARACTERS = 1100;

/** For `pace verify`. `pace` is how the model calls the CLI. */
export function proofLines(proof: Proof | undefined, pace: string): string[] {
  const sentences = proofSentences(proof, "en", true);
  if (!proof || sentences.length === 0) return [];
  const wasCut = trialsOf(proof).some(({ doubt }) => doubt === "out-of-time" || doubt === "too-large");
  const hint = wasCut ? [`\`${pace} prove\` has no limit.`] : [];
  return [clip(sentences.join("\n"), MOST_CHARACTERS), ...hint];
}

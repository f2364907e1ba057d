// What the proof runs showed.
import type { VNode } from "preact";
import type { Proof } from "../../hook-bridge/protocol/schemas/proof";
import { isNoticed, verdictOf, type ProofVerdict } from "../../hook-bridge/protocol/work/proof/verdict";
import { describeDoubt, proofSentences } from "../../hook-bridge/protocol/work/proof/wording";
import { LANGUAGE, translated } from "../language";
import { Badge, Banner, Visible, type Tone } from "./components";

export const PROOF_TEXT = translated(
  {
    proof: "Proof",
    prove: "Make the proof runs",
    proving: "Running the checks in a copy…",
    hint: "They run as you, outside any sandbox, and with no time limit.",
    inCopy: "They may also run in a temporary copy, without the change, to show that its tests can fail.",
    noticed: "Tests fail without it",
    unloaded: "Checks fail without it",
    unnoticed: "No test notices it",
    unknown: "Not known if tested",
  },
  {
    proof: "证明",
    prove: "运行证明",
    proving: "正在副本中运行检查…",
    hint: "检查将以你的身份在沙箱之外运行，且不限时间。",
    inCopy: "这些检查也可能在去掉该变更的临时副本中运行，以证明其测试确实会失败。",
    noticed: "去掉后测试失败",
    unloaded: "去掉后检查失败",
    unnoticed: "没有测试察觉",
    unknown: "是否有测试未知",
  },
);

const TONES: Record<ProofVerdict, Tone> = {
  proven: "success",
  loads: "info",
  unproven: "warning",
  inconclusive: "info",
};

export function ProofLines({ proof }: { proof: Proof }): VNode {
  const sentences = proofSentences(proof, LANGUAGE);
  const verdict = verdictOf(proof);
  const [headline = "", ...rest] = sentences;
  return (
    <>
      {verdict && <Banner tone={TONES[verdict]} text={headline} />}
      {(verdict ? rest : sentences).map((sentence) => (
        <p class="pace-proof-line">
          <Visible text={sentence} />
        </p>
      ))}
    </>
  );
}

/** Whether any test notices that a task's source is gone. Its tooltip names the tests, or says why that is not known. */
export function NoticedBadge({ proof, task }: { proof: Proof | undefined; task: string }): VNode | null {
  const trial = proof?.tasks?.[task];
  if (!trial || trial.doubt === "not-asked") return null;
  const noticed = isNoticed(proof, task);
  const badge =
    trial.outcome === "failed" ? (
      <Badge tone="success" text={PROOF_TEXT.noticed} />
    ) : noticed === false ? (
      <Badge tone="warning" text={PROOF_TEXT.unnoticed} />
    ) : (
      <Badge text={noticed ? PROOF_TEXT.unloaded : PROOF_TEXT.unknown} />
    );
  return (
    <span class="pace-noticed" title={trial.doubt ? describeDoubt(trial, LANGUAGE) : trial.failed?.join("\n")}>
      {badge}
    </span>
  );
}

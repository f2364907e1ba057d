// How far a change or a task has come.
import type { VNode } from "preact";
import type { TaskStatus } from "../../hook-bridge/protocol/markdown/box-status";
import type { ChangeState } from "../../hook-bridge/protocol/rules/phase";
import type { WorkSummary } from "../../hook-bridge/protocol/schemas/summary";
import { PHASE_NAMES, STATUS_NAMES, WORDS } from "../strings";
import { Badge, Icon } from "./components";

const STATUS_ICONS = { " ": "circle", "/": "circle-dot", x: "circle-check", "!": "octagon-alert", "-": "circle-minus" };

export function StatusIcon({ status }: { status: TaskStatus }): VNode {
  return <Icon name={STATUS_ICONS[status]} label={STATUS_NAMES[status]} />;
}

type Phased = Pick<ChangeState, "phase" | "evidence"> & { work?: WorkSummary };

/** Once the tasks are done, flags are pointed out, and so are checks that failed, whether or not they were waived. */
export function PhaseBadge({ state: { phase, evidence, work }, label }: { state: Phased; label?: string }): VNode {
  const plain = (
    <span class="pace-badge" data-phase={phase}>
      {label ?? PHASE_NAMES[phase]}
    </span>
  );
  if (phase !== "verifying" && phase !== "verified") return plain;
  return (
    <>
      {evidence === "failed" && <Badge tone="error" text={WORDS.failed} />}
      {evidence === "waived" && <Badge tone="warning" text={WORDS.waived} />}
      {evidence !== "failed" && evidence !== "waived" && plain}
      {work && work.flags.length > 0 && <Badge tone="warning" text={WORDS.flagged} />}
    </>
  );
}

interface ProgressProps {
  state: Phased;
  /** In place of the phase's name. */
  label?: string;
  done: number;
  total: number;
}

export function Progress({ state, label, done, total }: ProgressProps): VNode {
  return (
    <>
      <PhaseBadge state={state} label={label} />
      <span class="pace-progress">
        <progress value={done} max={total || 1} aria-label={WORDS.progress(done, total)} />
        <span aria-hidden="true">{`${done}/${total}`}</span>
      </span>
    </>
  );
}

// What is shown beside an artifact's lines. The editor and Reading view both draw from here.
import { faultsIn, planFaults } from "../../hook-bridge/protocol/artifacts/faults";
import { sectionsOf } from "../../hook-bridge/protocol/markdown/line-forms";
import { scanLive } from "../../hook-bridge/protocol/markdown/lines";
import { ARTIFACTS, currentTask, progressOf, type ArtifactName } from "../../hook-bridge/protocol/plan/change";
import { awaitsApproval, awaitsSignOff, canClose } from "../../hook-bridge/protocol/rules/phase";
import { standingComments } from "../../hook-bridge/protocol/rules/review";
import type { ChangeView, ProjectView } from "../../hook-bridge/protocol/views/project";
import type { Control } from "../control";
import { Button, Icon } from "../ui/components";
import { errorWords } from "../error-words";
import { filled } from "../ui/mount";
import { Progress } from "../ui/progress";
import { TEXT } from "./strings";

export interface Artifact {
  project: ProjectView;
  name: ArtifactName;
}

/** Lines count from 1. */
export type Mark = { line: number } & (
  | { kind: "change"; project: string; state: ChangeView }
  | { kind: "archive" }
  | { kind: "fault"; message: string; blocking?: boolean }
);

export function artifactAt({ projects }: Control, path = ""): Artifact | undefined {
  const project = projects.holding(path);
  const name = ARTIFACTS.find((artifact) => path === `${project?.vaultFolder}/${artifact}`);
  return project && name && { project, name };
}

/** Faults come from `text`, which may be unsaved. Phases come from the disk, as the gate's do. */
export function marksIn({ project, name }: Artifact, text: string): Mark[] {
  const live = scanLive(text);
  const states = new Map(project.changes.map((state) => [state.change.id, state]));
  const isPlan = name === "implementation_plan.md";
  const faults = isPlan ? planFaults(text, live, new Set(states.keys())) : faultsIn(name, text);
  const sections = isPlan || name === "task.md" ? sectionsOf(live.lines) : [];
  return [
    ...sections.flatMap(({ id, heading }): Mark[] => {
      const state = states.get(id);
      return state ? [{ kind: "change", line: heading.number, project: project.name, state }] : [];
    }),
    ...(live.archive ? [{ kind: "archive", line: live.archive.number } as const] : []),
    ...faults.map((fault): Mark => ({
      kind: "fault",
      line: fault.line ?? 1,
      message: errorWords(fault),
      blocking: fault.blocking,
    })),
  ];
}

/** The same for two marks that look the same and do the same. */
export function lookOf(mark: Mark): string {
  if (mark.kind !== "change") return JSON.stringify({ ...mark, line: 0 });
  const { change, phase, evidence, work } = mark.state;
  const badges = [phase, evidence, work.flags.length > 0];
  return JSON.stringify([mark.project, change.id, badges, progressOf(change), nextAction(mark.state)]);
}

export function drawMark(control: Control, mark: Mark): HTMLElement {
  const element = createSpan({ cls: `pace-mark pace-mark-${mark.kind}` });
  if (mark.kind === "change") {
    const { project, state } = mark;
    return filled(element, [
      <Progress state={state} {...progressOf(state.change)} />,
      <Button data-key={state.change.id} onClick={() => control.openReview({ project, change: state.change.id })}>
        {nextAction(state)}
      </Button>,
    ]);
  }
  if (mark.kind === "archive") {
    return filled(element, [<Icon name="archive" />, <span>{`${TEXT.archive} · ${TEXT.archiveHint}`}</span>]);
  }
  element.dataset.tone = mark.blocking ? "error" : "warning";
  return filled(element, [
    <Icon name={mark.blocking ? "circle-alert" : "triangle-alert"} />,
    <span>{mark.message}</span>,
  ]);
}

/** Each opens the review: nothing is decided from a heading, with the plan out of sight. */
function nextAction(state: ChangeView): string {
  if (awaitsApproval(state)) {
    if (standingComments(state).length > 0) return TEXT.awaitingRevision;
    return state.phase === "stale" ? TEXT.reviewEdits : TEXT.review;
  }
  if (state.phase === "on-hold") return TEXT.held;
  if (state.phase === "executing") {
    const task = currentTask(state.change);
    // With no task open, it is executing because the person has sent it back.
    return task ? TEXT.working(task.id || task.title) : TEXT.awaitingReplies;
  }
  if (canClose(state)) return TEXT.close;
  if (awaitsSignOff(state)) return TEXT.signOff;
  return state.evidence === "failed" ? TEXT.failed : TEXT.checksDue;
}

// What a session is told when it starts.
import { join } from "node:path";
import { overdueBy, readUnsettled, type Finding } from "../../protocol/artifacts/findings";
import { specSections } from "../../protocol/artifacts/spec";
import { changeOfEntry } from "../../protocol/artifacts/walkthrough";
import { dayOf } from "../../protocol/dates";
import { assembleBrief, nested, type BriefPart } from "../../protocol/messages/brief";
import { nextStep } from "../../protocol/messages/next-step";
import type { OverviewFacts } from "../../protocol/messages/overview";
import { commentList } from "../../protocol/messages/review";
import { rulesPart } from "../../protocol/messages/rules";
import { planPieces } from "../../protocol/messages/whole-plan";
import { recallLines, topicOf } from "../../protocol/notes/recall";
import { describeFault, isOpen, progressOf, type ArtifactName, type Change } from "../../protocol/plan/change";
import { isRefusal } from "../../protocol/refusal";
import { allowsCode, isGateOpen, nextInQueue, type ProjectState } from "../../protocol/rules/gate";
import { inOrder } from "../../protocol/rules/order";
import type { ChangeState } from "../../protocol/rules/phase";
import { openComments } from "../../protocol/rules/review";
import type { Session } from "../../protocol/schemas/session";
import type { Settings } from "../../protocol/schemas/settings";
import { clip, listOf, type TextSize } from "../../protocol/words";
import { readPhases } from "../../store/changes/changes";
import { folderPaths, quickRecallFor } from "../../store/notes/recall";
import { artifactPath, loadLatestEntries, readArtifact } from "../../store/projects/artifacts";
import { artifactCopies } from "../../store/projects/copies";
import { vaultMismatch } from "../../store/projects/places";
import type { Site } from "../../store/projects/project";
import { loadRules } from "../../store/projects/rules";
import { branchOf, checkoutOf } from "../../store/repository/checkout";
import { plainWording, wordingFor } from "../wording";

export interface BriefRequest {
  settings: Settings;
  session: Session;
  compacted: boolean;
  textSize?: TextSize;
  /** Is handed what was read for the brief, unless some of that could not be read. */
  onRead?: (facts: Partial<OverviewFacts>) => void;
  /** Is handed the change whose plan the brief gives whole. */
  onPlan?: (change: Change) => void;
}

export async function briefOf(site: Site, request: BriefRequest): Promise<string> {
  const { project } = site;
  const projectState = readPhases(project, request.settings, request.session);
  const unreadable: string[] = [];
  const attempt = <Value>(load: () => Value): Value | undefined => {
    try {
      return load();
    } catch (error) {
      if (!isRefusal(error)) throw error;
      unreadable.push(error.message);
    }
  };
  const read = (name: ArtifactName): string => attempt(() => readArtifact(project, name)) ?? "";
  const part = (title: string, name: ArtifactName, share: number, items: string[]): BriefPart => {
    return { title, path: artifactPath(project, name), share, items };
  };
  const { findings, corrections } = readUnsettled(read("findings.md"));
  const rules = attempt(() => loadRules(project));
  const entries = attempt(() => loadLatestEntries(project)) ?? [];
  const notes = await quickRecallFor(project, topicOf(projectState));
  const { language } = request.settings;
  if (unreadable.length === 0) request.onRead?.({ language, changes: projectState.changes, findings, entries, notes });
  const { bound } = projectState;
  const changes = inOrder(projectState.changes).toSorted(
    (one, other) => Number(other === bound) - Number(one === bound),
  );
  const isStillClosed = (entry: string): boolean => !changes.some(({ change }) => change.id === changeOfEntry(entry));
  const planned = bound ?? nextInQueue(projectState.changes, projectState.checkout);

  const parts = [
    part(
      "Live changes",
      "task.md",
      planned ? 700 : 2000,
      changes.flatMap((state) => changeLines(state, state === bound, state === planned)),
    ),
    ...(planned
      ? [
          {
            title: `The ${allowsCode(planned) ? "approved " : ""}plan of ${planned.change.id}`,
            path: `\`pace show ${planned.change.id}\``,
            share: 2500,
            items: planPieces(planned),
          },
        ]
      : []),
    ...(rules ? [rulesPart(rules, artifactPath(project, "spec.md"))] : []),
    part(
      "Specification",
      "spec.md",
      1800,
      specSections(read("spec.md")).map(({ text }) => nested(text)),
    ),
    part(
      "Corrections",
      "findings.md",
      900,
      corrections.map(({ title, detail }) => `### ${title}\n${detail}`),
    ),
    part("Open findings", "findings.md", 700, findingLines(findings)),
    part("Recent work", "walkthrough.md", 700, entries.filter(isStillClosed).map(entryGist)),
  ];
  const { vault } = project.places;
  if (vault !== undefined) {
    const path = folderPaths(vault).join(" and ");
    const items = recallLines(notes, request.compacted, path);
    parts.push({ title: `Related notes, in ${vault}`, path, share: 1000, items });
  }
  const opening = [...openingLines(site, projectState, request), ...new Set(unreadable)];
  const brief = assembleBrief(
    [{ title: "", path: "`pace status`", share: 1500, items: opening }, ...parts],
    request.textSize,
  );
  if (planned && planPieces(planned).every((piece) => brief.includes(piece))) request.onPlan?.(planned.change);
  return brief;
}

function openingLines(
  site: Site,
  projectState: ProjectState,
  { settings, session, compacted }: BriefRequest,
): string[] {
  const { project } = site;
  const wording = wordingFor(site, plainWording(settings, session), projectState);
  const git = checkoutOf(site.checkout);
  const unbridged = projectState.changes.some(({ phase }) => phase === "executing") ? (wording.unbridged ?? []) : [];
  return [
    `PACE: the gate is ${isGateOpen(projectState, true) ? "open" : "closed"} in ${project.name}. ${nextStep(projectState, wording)}`,
    "Code needs an approved plan; the pace-workflow skill shows how.",
    `Artifacts: ${join(project.artifacts, "/")}${git ? `; branch: ${branchOf(git)}` : ""}`,
    vaultMismatch(project.places),
    session.note,
    compacted && session.snapshot,
    unbridged.length > 0 && `Recent plans that are not imported: ${listOf(unbridged)}.`,
    ...[...projectState.faults, ...artifactCopies(project)].slice(0, 3).map(describeFault),
  ].filter((line): line is string => Boolean(line));
}

function changeLines(state: ChangeState, own: boolean, planFollows: boolean): string[] {
  const { change, phase } = state;
  const { done, total } = progressOf(change);
  const comments = own ? [] : openComments(state);
  const shown = planFollows ? [] : change.tasks.filter((task) => isOpen(task) || task.status === "-");
  return [
    `${change.id} ${clip(change.title, 120)} (${phase}, ${done}/${total}${state.wait ? `, after ${state.wait.on}` : ""}${own ? ", this session's" : ""})`,
    ...(comments.length > 0 ? [`The person requested changes:\n${commentList(comments)}`] : []),
    ...(change.notes && !planFollows ? [clip(change.notes, 300)] : []),
    ...shown.map(
      ({ id, title, status, reason }) =>
        `- [${status}] ${id} ${clip(title, 160)}${reason ? ` (${clip(reason, 100)})` : ""}`,
    ),
  ];
}

function findingLines(findings: Finding[]): string[] {
  if (findings.length === 0) return [];
  const today = dayOf(new Date());
  const ordered = findings.toSorted((one, other) => (overdueBy(other, today) ?? 0) - (overdueBy(one, today) ?? 0));
  return ordered.map((finding) => {
    const age = overdueBy(finding, today);
    const undated = finding.dateText !== undefined && finding.day === undefined;
    const flag = age === undefined ? "" : ` (overdue: open for ${age} days; ask the person to decide)`;
    const text = clip([finding.title, finding.conclusion].filter(Boolean).join(" — "), 200);
    return `- ${text}${undated ? ` (its date "${finding.dateText}" cannot be read; write YYYY-MM-DD)` : flag}`;
  });
}

function entryGist(entry: string): string {
  return clip(nested(entry).replace(/\n\n+/g, "\n"), 500);
}

// The origin of each step that a comparison has found.
import { join } from "node:path";
import { judgeCode } from "../../protocol/rules/gate";
import type { Origin } from "../../protocol/schemas/work";
import { statsOf } from "../../store/files/disk";
import type { Places } from "../../store/projects/places";
import { conflictsIn } from "../../store/repository/conflicts";
import type { IntendedWrite, OpenCall } from "../../store/work/calls";
import { readContent } from "../../store/work/contents";
import type { FileStep } from "../../store/work/file-steps";
import type { Known } from "../../store/work/known";
import type { FreshSurvey } from "../../store/work/survey";
import { intendWrite, isCode } from "./intend";
import { likeliestWriter, type OpenWriter } from "./writers";

const MANIFEST =
  /(?:[.-]lock(?:\.json|\.yaml|b)?|(?:^|\/)(?:package\.json|composer\.json|(?:pyproject|Cargo)\.toml|go\.(?:mod|sum)|(?:Gem|Pip)file))$/;

export interface Attributed extends FileStep {
  origin: Origin;
  /** For a named or a found one. A `breach` is code that a program changed while the gate was closed for it. */
  own?: { call: OpenCall; intended: IntendedWrite; breach: boolean };
}

/** `running` is a call that is known to have got past its permission prompt. */
export function withOrigins(
  places: Places,
  steps: FileStep[],
  [then, now]: [Known, FreshSurvey],
  writers: OpenWriter[],
  { running, prompt = [0, 0] }: { running?: OpenCall; prompt?: [number, number] },
): Attributed[] {
  const [staged, unmerged, wasUnmerged] = [new Set(now.staged), new Set(now.unmerged), new Set(then.unmerged)];
  let conflicts: Set<string> | undefined;

  return steps.map((step): Attributed => {
    const { file, before, after = null, git, edit } = step;
    // A stash may hold the write of a file tool whose end never came.
    const suspects = git === "stash" ? writers.filter(({ call }) => !call.command) : git ? [] : writers;
    const writer = edit ? undefined : likeliestWriter(suspects, file, !before || !after);
    if (!writer) return { ...step, origin: git === "upstream" ? "upstream" : "outside" };

    const { call, gateState, settings, teammate } = writer;
    const { routine = [], opaque = false, stages = false } = call.command ?? {};
    const seen = now.files[file];
    const isNamed = writer.names(file, !before || !after);
    const hasMarkers = (): boolean => /^<{7} /m.test(readContent(places, after)?.bytes ?? "<<<<<<< ");
    const isCollision = unmerged.has(file) && !wasUnmerged.has(file) && hasMarkers();
    // Git leaves a file as the index has it, and no other program does.
    const isFromGit =
      routine.includes("restore") &&
      (isCollision || (!(stages && (opaque || isNamed)) && (!seen || seen.clean === true || staged.has(file))));
    const isPicked = isFromGit && routine.includes("pick");
    const mayBeCommitted = opaque && then.head !== now.head && !seen;
    const isMerged =
      isCollision || (routine.includes("merge") && !isNamed && !mayBeCommitted && !then.files[file]?.untracked);
    if (isFromGit && isMerged && !isPicked) return { ...step, origin: "upstream" };

    // Times prove nothing, so such a file is still shown. It is only neither named nor reported.
    const changed = prompt[0] < prompt[1] ? (statsOf(join(now.checkout, file))?.ctimeMs ?? 0) : 0;
    const isFromPrompt = prompt[0] <= changed && changed < prompt[1];
    const origin = call.id === running?.id && (isNamed || isPicked) && !isFromPrompt ? "named" : "found";
    const intended = intendWrite(writer, file, origin);
    const isClosed = isCode(settings, file) && !judgeCode(gateState, file, teammate).open;
    const isResolved = (): boolean => wasUnmerged.has(file) || (conflicts ??= conflictsIn(now.checkout)).has(file);
    // Neither to put a file back nor to resolve a conflict takes a plan.
    const needsNoPlan = isClosed && !isPicked && (isFromGit || isResolved());
    if (!intended || (needsNoPlan && intended.unplanned)) return { ...step, origin: "outside" };

    const isInstalled = routine.includes("install") && (!opaque || MANIFEST.test(file));
    const breach = isClosed && !needsNoPlan && !isPicked && !isInstalled && !isFromPrompt;
    return { ...step, origin, own: { call, intended, breach } };
  });
}

// The guards hold in every phase and during a pause.
import { indexLinesIn } from "../artifacts/plan-file";
import { isPaceShaped } from "../artifacts/shape";
import { sectionsOf } from "../markdown/line-forms";
import { scanAll, scanLive, type Scan } from "../markdown/lines";
import { isOpen } from "../plan/change";
import { tasksIn } from "../plan/task-list";
import type { Settings } from "../schemas/settings";
import type { Attempt } from "./attempt";
import { keepOrder } from "./order-guard";

/** Gives the reason, in words for the model, if it refuses the write. */
type Guard = (attempt: Attempt, approval: Settings["approval"]) => string | undefined;

const GUARDS: Guard[] = [keepOurFiles, keepHooks, keepOneHome, keepHistory, keepLegible, keepStructure, keepOrder];

export function guard(attempt: Attempt, approval: Settings["approval"]): string | undefined {
  for (const rule of GUARDS) {
    const denial = rule(attempt, approval);
    if (denial) return denial;
  }
}

function keepOurFiles({ target }: Attempt): string | undefined {
  if (target.kind === "ours") {
    return `This would change ${target.what}, which only a person may do. Ask them if it is needed.`;
  }
}

function keepHooks({ target, before, after }: Attempt): string | undefined {
  if (target.kind !== "settings") return undefined;
  const harm = after === undefined ? undefined : target.weakening(before ?? "", after);
  if (harm) return `This edit ${harm}. Only a person switches the gate off, by pausing or disabling it.`;
}

function keepOneHome({ target, before, after }: Attempt): string | undefined {
  if (target.kind === "misplaced" && before === undefined && isPaceShaped(after ?? "")) {
    return `This project's artifacts are in the vault. Edit ${target.proper} instead.`;
  }
}

/** Write would replace the file's history; Edit keeps it. */
function keepHistory({ write, target, before }: Attempt): string | undefined {
  if (target.kind !== "artifact" || before === undefined) return undefined;
  if (write.how === "remove") return `${target.name} is the project's record. Leave it in place.`;
  if (write.how === "replace" && target.name !== "spec.md" && before.trim() !== "") {
    return `Use Edit on ${target.name}: replacing it would drop its history.`;
  }
}

/** The other guards judge the result, so there must be one to judge. */
function keepLegible({ target, after }: Attempt): string | undefined {
  const judged = target.kind === "settings" || (target.kind === "artifact" && target.name !== "spec.md");
  if (judged && after === undefined) {
    return "What this would leave in the file cannot be checked. Use Edit, with its exact text.";
  }
}

function keepStructure({ target, before = "", after }: Attempt, approval: Settings["approval"]): string | undefined {
  if (target.kind !== "artifact" || target.name === "spec.md" || after === undefined) return undefined;
  const [was, is] = [scanAll(before), scanAll(after)];
  if (approval === "person" && addsMarker(before, after, was, is)) {
    return "A marker approves nothing, and PACE writes it itself. A person approves; `pace verify` verifies.";
  }
  // With text hidden by a fault, nothing can be compared, and a repair must get through.
  if (scanLive(before).unclosed) return undefined;
  if (was.archive && !is.archive) {
    return `This would lose or hide the "<!-- ARCHIVE -->" line of ${target.name}. Keep it.`;
  }
  const hidden = target.name === "task.md" ? added(hiddenTasks(was), hiddenTasks(is)) : undefined;
  if (hidden) return `This would hide open task ${hidden} below ARCHIVE. Use \`pace close\` or \`pace abandon\`.`;

  const lifted = target.name === "implementation_plan.md" && approval === "person" ? liftedHold(was, is) : undefined;
  if (lifted) return `${lifted} is on hold. The person resumes it by approving it again.`;

  const bare = target.name === "implementation_plan.md" ? added(bareIndexLines(was), bareIndexLines(is)) : undefined;
  if (bare) return `${bare} would have no detail section. Add "### ${bare} title" first.`;
}

/** Closing a fence can bring a marker to light, which is a repair and not an addition. */
function addsMarker(before: string, after: string, was: Scan, is: Scan): boolean {
  const typed = (text: string): number => text.match(/<!--\s{0,9}(?:APPROVED|VERIFIED)/gi)?.length ?? 0;
  const counted = ({ lines }: Scan): number => lines.filter(({ marker }) => marker && marker !== "ARCHIVE").length;
  return counted(is) > counted(was) && (typed(after) > typed(before) || !was.unclosed);
}

/** The receipt outlives a hold, so the box alone would open the gate again. */
function liftedHold(was: Scan, is: Scan): string | undefined {
  const boxed = ({ lines }: Scan, statuses: string): string[] =>
    indexLinesIn(lines).flatMap(({ id, box }) => (statuses.includes(box.status) ? [id] : []));
  const [held, running] = [boxed(was, "!"), boxed(was, " /")];
  return boxed(is, " /").find((id) => held.includes(id) && !running.includes(id));
}

function hiddenTasks({ lines, archive }: Scan): string[] {
  const below = lines.filter(({ start }) => archive && start > archive.start);
  return tasksIn(below).flatMap(({ task }) => (isOpen(task) && task.id !== "" ? [task.id] : []));
}

function bareIndexLines({ lines }: Scan): string[] {
  const described = new Set(sectionsOf(lines).map(({ id }) => id));
  return indexLinesIn(lines).flatMap(({ id, box }) => (described.has(id) || box.status === "-" ? [] : [id]));
}

function added(before: string[], after: string[]): string | undefined {
  const old = new Set(before);
  return after.find((item) => !old.has(item));
}

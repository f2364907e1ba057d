import type { Places } from "../projects/places";
import { convertApprovals } from "./steps/approvals";
import { convertCheckOutput } from "./steps/check-output";
import { convertClosedChanges } from "./steps/closed-changes";
import { convertComments } from "./steps/comments";
import { convertPasses } from "./steps/passes";
import { convertQuotes } from "./steps/quotes";
import { convertSessions } from "./steps/sessions";
import { convertSubmissions } from "./steps/submissions";
import { convertWorkLogs } from "./steps/work-logs";

/**
 * From format 1, as release 0.1.0 or 0.2.0 wrote it, to format 2. The steps run in order on a copy of the store, which
 * `copy.store` names, and a run that is killed starts again from a fresh copy. So only what a step writes elsewhere, as
 * in `copy.data`, must bear being written twice. The frame drops the caches first, and raises each `version` last.
 */
export const STEPS: ((copy: Places) => void)[] = [
  convertApprovals,
  convertCheckOutput,
  convertComments,
  convertQuotes,
  convertSubmissions,
  convertSessions,
  convertWorkLogs,
  convertPasses,
  convertClosedChanges,
];

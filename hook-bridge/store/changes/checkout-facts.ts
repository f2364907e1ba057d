// Holds a change's passes and its sign-off against the checkouts as they are now.
import { existsSync } from "node:fs";
import { isDrift } from "../../protocol/plan/scope";
import { hasPassed, type CheckoutFacts, type LaterWrite } from "../../protocol/rules/evidence";
import type { CheckedContent } from "../../protocol/schemas/change-record";
import { chainsOf, sameSide } from "../../protocol/work/chain";
import { PLATFORM } from "../files/disk";
import { readFileNow, versionOf } from "../work/contents";
import { committedVersions } from "../work/differences";
import { isStill } from "../work/survey";
import { filesChangedSince, type LoggedChange } from "./checked-content";
import { isMerged, workIn } from "./merged-work";

export function checkoutFacts(logged: LoggedChange, checkoutsWithWork: string[]): CheckoutFacts {
  const existing = checkoutsWithWork.filter((checkout) => existsSync(checkout));
  return {
    checkoutsWithWork: existing,
    runHolds: (run) => {
      // A failure in a worktree that is gone says nothing against the checkouts that remain.
      if (!existsSync(run.checkout) && !hasPassed(run) && run.waived === undefined) return undefined;
      return run.content && holds(logged, run.checkout, run.content, run.outputs);
    },
    signOffHolds: ({ contents }) =>
      existing.every((checkout) => checkout in contents) &&
      Object.entries(contents).every(([checkout, content]) => holds(logged, checkout, content) !== undefined),
    isMerged: (from, into) => existsSync(into) && isMerged(logged, from, into),
    leftBehind: (checkedIn) => {
      const places = checkedIn.filter((checkout) => existsSync(checkout));
      const gone = checkoutsWithWork.filter((each) => !existing.includes(each) && !checkedIn.includes(each));
      return gone.flatMap((from) => workIn(logged, from, places).lacking);
    },
  };
}

/** Undefined once the checkout is no longer what `content` says. `reports` are the checks' own, and may change. */
function holds(
  logged: LoggedChange,
  checkout: string,
  content: CheckedContent,
  reports: string[] = [],
): LaterWrite[] | undefined {
  const { root } = logged.project;
  if (!existsSync(checkout) && !isAsLogged(logged, checkout, content, reports)) return undefined;
  // Once the work of a removed worktree has come to the main checkout, that is what the pass is held against.
  const folder = existsSync(checkout) ? checkout : workIn(logged, checkout, [root]).present.length > 0 && root;
  if (!folder) return [];

  const isNamed = (file: string): boolean =>
    logged.entries.some((each) => each.file === file && each.origin === "named");
  const changed = filesChangedSince(logged, folder, content)?.filter(
    (file) => !reports.includes(file) || isNamed(file),
  );
  return changed?.length ? writesOfOthers(logged, folder, content, changed) : changed && [];
}

/** Of a checkout that is gone, the log has all that is known. */
function isAsLogged(logged: LoggedChange, checkout: string, content: CheckedContent, reports: string[]): boolean {
  return chainsOf(logged.entriesSince(content, checkout)).every(({ file, entries }) => {
    const isSame = sameSide(content.files[file]?.version ?? entries[0]?.before, entries.at(-1)?.after);
    return isSame || reports.includes(file) || !logged.isChecked(checkout, file, true);
  });
}

/** Undefined unless each file is outside the change's scope, and is just what other changes have made of it since. */
function writesOfOthers(
  logged: LoggedChange,
  checkout: string,
  content: CheckedContent,
  files: string[],
): LaterWrite[] | undefined {
  const theirs = logged.entriesSince(content, checkout).filter(({ by }) => by !== undefined);
  // A step of anybody else's between two of these shows as a gap, which has no `by`.
  const chains = new Map(chainsOf(theirs).map(({ file, entries }) => [file, entries]));
  const isOthers = (file: string): boolean =>
    isDrift(logged.change.scope, file, PLATFORM) &&
    !logged.isWritten(file) &&
    (chains.get(file)?.every(({ by }) => by !== undefined) ?? false);
  if (!files.every(isOthers)) return undefined;

  const unlisted = files.filter((file) => !content.files[file]);
  const committed = committedVersions(checkout, content, unlisted, (path) => versionOf(readFileNow(path)));
  const writes = files.flatMap((file) => {
    const [first, last] = [chains.get(file)?.[0], chains.get(file)?.at(-1)];
    const seen = content.files[file] ? content.files[file].version : committed.get(file);
    if (last?.by === undefined || last.after === undefined || !sameSide(seen, first?.before)) return [];
    return isStill(checkout, file, last.after, logged.survey(checkout)) ? { change: last.by, file } : [];
  });
  return writes.length === files.length ? writes : undefined;
}

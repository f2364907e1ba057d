// The copy in which a change's checks run again. It is made when the first run needs it.
import type { Environment } from "../../protocol/environment";
import { within } from "../../protocol/paths";
import { messageOf } from "../../protocol/refusal";
import type { CheckResult } from "../../protocol/schemas/change-record";
import type { Doubt } from "../../protocol/schemas/proof";
import type { Contents } from "../../protocol/work/merge";
import { sameResult } from "../../protocol/work/proof/difference";
import { PLATFORM } from "../../runtime/machine";
import { tempFolder } from "../../runtime/runtime";
import { hasCode, isFolder, isUnwritable, realPath } from "../../store/files/disk";
import { removeAbandonedCopies } from "../../store/repository/copy/leftovers";
import { makeCopy, type Copy } from "../../store/repository/copy/make-copy";
import { makePrivateFolder, type PrivateFolder } from "../../store/repository/copy/private-folder";
import { environmentFor, repointCommand } from "../../store/repository/copy/repoint";
import { LeavesCopy, swapperFor, type Swapper } from "../../store/repository/copy/swaps";
import { resultOf, runChecks, type RanCheck } from "../../store/repository/run-checks";

/** Without being asked, we copy no more than this. */
const MOST_BYTES_UNASKED = 4 * 1024 ** 3;

/** Why a run says nothing. */
export class Inconclusive extends Error {
  constructor(
    readonly doubt: Doubt,
    readonly about?: string,
  ) {
    super(doubt);
  }
}

export interface TestBedOptions {
  checkout: string;
  /** What the checks gave there. */
  results: CheckResult[];
  changed: string[];
  env: Environment;
  signal: AbortSignal;
  /** For each command. */
  timeoutMs: number;
  /** For the copy and all its runs. Without it there is no limit. */
  budgetMs?: number;
}

export class TestBed {
  /** A combined signal does not keep its parts from being collected. */
  private readonly timeUp: AbortSignal | undefined;
  private readonly signal: AbortSignal;
  private readonly deadline: number;
  /** How long the checks took when they last ran untouched. */
  private durationMs: number;
  private folder: PrivateFolder | undefined;
  private opening: Promise<{ copy: Copy; swap: Swapper; control: RanCheck[] }> | undefined;

  constructor(private readonly options: TestBedOptions) {
    const { signal, budgetMs, results } = options;
    this.timeUp = budgetMs === undefined ? undefined : AbortSignal.timeout(budgetMs);
    this.signal = this.timeUp ? AbortSignal.any([signal, this.timeUp]) : signal;
    this.deadline = Date.now() + (budgetMs ?? Infinity);
    this.durationMs = results.reduce((sum, { durationMs }) => sum + durationMs, 0);
  }

  /** The run on the untouched copy, which has to give what the checkout gave. */
  async control(): Promise<RanCheck[]> {
    return (await (this.opening ??= this.open())).control;
  }

  async run(contents: Contents): Promise<RanCheck[]> {
    const { copy, swap } = await (this.opening ??= this.open());
    this.requireTime(1);
    const ran = await swap(contents, () => this.runIn(copy)).catch((error: unknown) => {
      // Half a swap leaves a copy that no later run can trust.
      this.opening = Promise.reject(asInconclusive(error));
      return this.control();
    });
    return this.ended(ran);
  }

  async close(): Promise<void> {
    await this.folder?.remove();
  }

  private async open(): Promise<{ copy: Copy; swap: Swapper; control: RanCheck[] }> {
    this.requireTime(2);
    const copy = await this.copy().catch((error: unknown) => Promise.reject(asInconclusive(error)));
    this.requireTime(2);
    if (!copy) throw new Inconclusive("too-large");
    const control = this.ended(await this.runIn(copy));
    const differing = this.options.results.find((result, index) => {
      const again = control[index];
      return !again || !sameResult(result, resultOf(again));
    });
    if (differing) throw new Inconclusive("copy-differs", differing.command);
    // The copy has no caches at first, so its first run may be much slower than the next.
    this.durationMs = Math.min(
      this.durationMs,
      control.reduce((sum, { durationMs }) => sum + durationMs, 0),
    );
    return { copy, swap: swapperFor(copy), control };
  }

  private async copy(): Promise<Copy | undefined> {
    const { checkout, env, budgetMs } = this.options;
    const parent = realPath(tempFolder());
    if (within(checkout, parent, PLATFORM) !== undefined)
      throw new Inconclusive("no-copy", "TMPDIR is in the checkout");
    removeAbandonedCopies(parent);
    this.folder = makePrivateFolder(parent);
    const mostBytes = budgetMs === undefined ? Infinity : MOST_BYTES_UNASKED;
    return makeCopy({ checkout, into: this.folder.path, env, mostBytes, signal: this.signal });
  }

  private async runIn({ root, moves }: Copy): Promise<RanCheck[]> {
    const { results, env, changed, timeoutMs } = this.options;
    const commands = results.map(({ command }) => repointCommand(command, moves, env));
    const options = { cwd: root, env: environmentFor(env, moves, root, changed), timeoutMs, signal: this.signal };
    const ran = await runChecks(commands, options);
    // After the computer has slept, another session may take the copy for abandoned.
    if (!isFolder(root)) throw new Inconclusive("interrupted");
    return ran.map((check, index) => ({ ...check, command: results[index]?.command ?? check.command }));
  }

  private ended(ran: RanCheck[]): RanCheck[] {
    if (ran.every(({ outcome }) => outcome === "passed" || outcome === "failed")) return ran;
    throw new Inconclusive(this.options.signal.aborted ? "interrupted" : "out-of-time");
  }

  /** A run that cannot end in time is not begun. */
  private requireTime(runs: number): void {
    if (this.options.signal.aborted) throw new Inconclusive("interrupted");
    if (this.signal.aborted || Date.now() + runs * this.durationMs > this.deadline)
      throw new Inconclusive("out-of-time");
  }
}

/** The checks have run, and a fault of the disk's must not cost their result. */
function asInconclusive(error: unknown): Error {
  if (error instanceof Inconclusive) return error;
  const isOfDisk =
    isUnwritable(error) || hasCode(error, "ENOENT", "ENAMETOOLONG", "ELOOP", "EIO", "EINVAL", "ENOSYS", "ENOTEMPTY");
  if (!isOfDisk && !(error instanceof LeavesCopy)) throw error;
  return new Inconclusive("no-copy", messageOf(error).split(",", 1).join(""));
}

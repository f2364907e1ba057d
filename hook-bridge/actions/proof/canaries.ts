// Whether the checks, in the copy, run the copy's own files.
import { join } from "node:path";
import { isSource } from "../../protocol/plan/scope";
import type { Contents } from "../../protocol/work/merge";
import { CANARY, sourceForCanary, takesCanary, withCanary } from "../../protocol/work/proof/canary";
import { differenceOf } from "../../protocol/work/proof/difference";
import { contentNow, LINK_MODE } from "../../store/work/contents";
import { Inconclusive, type TestBed } from "./test-bed";

export class Canaries {
  private runsSource: Promise<boolean> | undefined;

  /** `source` are the source files that the change wrote, and `project` all the files of the checkout. */
  constructor(
    private readonly bed: TestBed,
    private readonly checkout: string,
    private readonly source: string[],
    private readonly project: string[],
  ) {}

  /** A test that fails once source is swapped has shown as much as a canary could. */
  sawSourceRun(): void {
    this.runsSource = Promise.resolve(true);
  }

  async requireSource(): Promise<void> {
    if (this.source.length === 0) return;
    if (!(await (this.runsSource ??= this.trySource()))) throw new Inconclusive("source-not-run");
  }

  /** For each check, whether it runs any of these tests, with `contents` swapped in. Undefined if none is code. */
  async checksThatRun(tests: string[], contents: Contents = new Map()): Promise<boolean[] | undefined> {
    const planted = this.plant(tests, contents, true);
    if (planted.size === 0) return undefined;
    const ran = await this.bed.run(new Map([...contents, ...planted]));
    return ran.map(({ output }) => output.includes(CANARY));
  }

  private async trySource(): Promise<boolean> {
    const planted = this.plant(sourceForCanary(this.source, this.project), new Map(), false);
    const isUnknown = this.source.some(isSource) && !this.source.some(takesCanary);
    if (planted.size === 0) throw new Inconclusive(isUnknown ? "unknown-language" : "source-not-run");
    const [control, ran] = [await this.bed.control(), await this.bed.run(planted)];
    // A test that starts the program may keep its output to itself, and only fail.
    return ran.some((check, index) => {
      const untouched = control[index];
      return check.output.includes(CANARY) || (untouched && differenceOf(untouched, check).kind === "tests-failed");
    });
  }

  private plant(paths: string[], contents: Contents, inTests: boolean): Contents {
    return new Map(
      paths.filter(takesCanary).flatMap((path) => {
        const content = contents.has(path) ? contents.get(path) : contentNow(join(this.checkout, path));
        return content && content.mode !== LINK_MODE ? [[path, withCanary(path, content, inTests)] as const] : [];
      }),
    );
  }
}

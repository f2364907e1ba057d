// A check's tests in a few words, the same for the model, the person and the record.
import type { Compared } from "../rules/failures";
import type { TestCounts } from "../schemas/change-record";
import type { Language } from "../schemas/settings";
import { counted } from "../words";

const en = {
  counts: ({ passed, failed, skipped }: TestCounts) =>
    [`${counted(passed, "test")} passed`, failed && `${failed} failed`, skipped && `${skipped} skipped`]
      .filter(Boolean)
      .join(", "),
  none: "no test ran",
  failed: (count: number) => `${counted(count, "test")} failed`,
  compared: (old: number, fresh: number) =>
    `${old || "none"} failed before, ${fresh || "none"} ${fresh > 1 ? "are" : "is"} new`,
  passedBefore: "it passed before the change",
  failedBefore: "it failed before the change too, perhaps for another reason",
  joiner: "; ",
};

const zh: typeof en = {
  counts: ({ passed, failed, skipped }) =>
    [`${passed} 个测试通过`, failed && `${failed} 个未通过`, skipped && `${skipped} 个跳过`].filter(Boolean).join("，"),
  none: "没有运行任何测试",
  failed: (count) => `${count} 个测试未通过`,
  compared: (old, fresh) => `${old} 个此前已失败，${fresh} 个是新的失败`,
  passedBefore: "变更之前它是通过的",
  failedBefore: "变更之前它也未通过，原因未必相同",
  joiner: "；",
};

type Tested = Pick<Compared, "tests" | "failures" | "newFailures" | "passedBefore"> & { outcome: string };

/** As "19 tests passed, 11 failed; 1 failed before, 10 are new". Empty where nothing is known. */
export function testsText(result: Tested, language: Language): string {
  const words = language === "zh" ? zh : en;
  const { outcome, tests, failures = [], newFailures, passedBefore } = result;
  const parts: string[] = [];
  if (tests) parts.push(tests.passed + tests.failed + tests.skipped > 0 ? words.counts(tests) : words.none);
  else if (failures.length > 0) parts.push(words.failed(failures.length));
  if (outcome !== "passed" && passedBefore !== undefined) {
    const whole = passedBefore ? words.passedBefore : words.failedBefore;
    parts.push(newFailures ? words.compared(failures.length - newFailures.length, newFailures.length) : whole);
  }
  return parts.join(words.joiner);
}

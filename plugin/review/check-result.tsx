import type { VNode } from "preact";
import { testsText } from "../../hook-bridge/protocol/messages/test-words";
import type { Compared } from "../../hook-bridge/protocol/rules/failures";
import type { Control } from "../control";
import { LANGUAGE } from "../language";
import { CHECK_NAMES } from "../strings";
import { Badge, Banner, Code, Icon, Visible } from "../ui/components";
import { Fold } from "../ui/fold";
import { useRead } from "../ui/hooks";
import { CHECKS_TEXT } from "./checks-strings";
import { TEXT } from "./strings";

/** More failures than this start folded, so that their names can be seen at a glance. */
const MOST_UNFOLDED = 3;

interface ResultProps {
  control: Control;
  result: Compared;
  /** Where it ran. */
  checkout: string;
}

/** One check: its counts, each test that failed, and all that it printed. */
export function CheckResult(props: ResultProps): VNode {
  const { command, outcome, exitCode, durationMs } = props.result;
  const passed = outcome === "passed";
  const facts = [CHECK_NAMES[outcome], exitCode ? TEXT.exitCode(exitCode) : "", `${(durationMs / 1000).toFixed(1)} s`];
  const tests = testsText(props.result, LANGUAGE);
  const summary = (
    <>
      <Icon name={passed ? "circle-check" : "circle-x"} />
      <Code text={command} />
      <span class="pace-muted">{facts.filter(Boolean).join(" · ")}</span>
      {tests && <span class="pace-tests">{tests}</span>}
    </>
  );
  return (
    <Fold class="pace-result" tone={passed ? "success" : "error"} open={!passed} summary={summary}>
      <Printed {...props} />
    </Fold>
  );
}

function Printed({ control, result: { log, failures: names, newFailures }, checkout }: ResultProps): VNode | null {
  const { value, failure } = useRead(
    async () => ({ printed: log === undefined ? undefined : await (await control.host()).readOutput(log, checkout) }),
    [log],
  );
  if (failure) return <Banner tone="error" text={failure} />;
  if (!value) return null;
  const { printed } = value;
  const found = printed?.failures ?? names?.map((name) => ({ name, output: "", unloaded: false })) ?? [];
  const failures = found
    .map((test, index) => ({ ...test, isNew: newFailures?.includes(names?.[index] ?? "") }))
    .sort((one, other) => Number(other.isNew ?? false) - Number(one.isNew ?? false));
  const isExplained = failures.some(({ output }) => output !== "");
  return (
    <>
      {failures.map(({ name, output, unloaded, isNew }, index) => (
        <Fold
          class="pace-failure"
          open={failures.length <= MOST_UNFOLDED || index === 0}
          summary={
            <>
              <Visible text={name} />
              {unloaded && <Badge text={CHECKS_TEXT.unloaded} />}
              {isNew && <Badge tone="error" text={CHECKS_TEXT.isNew} />}
              {isNew === false && <Badge text={CHECKS_TEXT.failedBefore} />}
            </>
          }
        >
          {output !== "" && <Log text={output} />}
        </Fold>
      ))}
      {!printed && <div class="pace-muted">{log === undefined ? CHECKS_TEXT.noOutput : CHECKS_TEXT.notKept}</div>}
      {printed && failures.length === 0 && <Log text={printed.output} />}
      {printed && failures.length > 0 && (
        <Fold class="pace-failure" open={!isExplained} summary={CHECKS_TEXT.wholeOutput}>
          <Log text={printed.output} />
        </Fold>
      )}
    </>
  );
}

function Log({ text }: { text: string }): VNode {
  return (
    <pre tabIndex={0}>
      <Visible text={text.trimEnd()} />
    </pre>
  );
}

// All that a request holds. An answer's signature covers it, so nothing of it is left out.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { DeviceComment, DeviceRequest, ShownWork } from "../../../hook-bridge/protocol/devices/notes";
import { testsText } from "../../../hook-bridge/protocol/messages/test-words";
import { chineseList, listOf } from "../../../hook-bridge/protocol/words";
import { isAboutSession } from "../../../hook-bridge/protocol/views/needs";
import { TEXT as ORDER_TEXT } from "../../control-center/order/strings";
import { LANGUAGE, translated } from "../../language";
import { Comment } from "../../review/comments/comment";
import { PlanBody, WhatChanged } from "../../review/plan/plan-body";
import { TEXT as PLAN_TEXT } from "../../review/plan/strings";
import { CHECK_NAMES, FILE_STATUS_NAMES, WORDS } from "../../strings";
import { BlockedTasks } from "../../ui/blocked-task";
import {
  Badge,
  Banner,
  Button,
  Code,
  CodeList,
  Icon,
  IconButton,
  Inline,
  Section,
  Visible,
  type Tone,
} from "../../ui/components";
import { Counts } from "../../ui/counts";
import { flagWords } from "../../ui/flags";
import { PROOF_TEXT, ProofLines } from "../../ui/proof";
import { REASON_NAMES } from "../../ui/reasons";
import { UndoneLines } from "../../ui/undone-lines";
import { TEXT } from "../strings";
import { addComment, Drafts, unblock } from "./answering";
import { Asking } from "./asking";
import { Dock } from "./dock";
import type { Screen } from "./screen";

const FILE_ICONS = { added: "file-plus", modified: "file-pen", deleted: "file-minus" };
const CHECK_TONES: Partial<Record<string, Tone>> = { passed: "success", unrun: "warning", "out-of-date": "warning" };

export function RequestScreen({ control, go, request }: Screen & { request: DeviceRequest }): VNode {
  const { device } = control;
  const { reason, project, computerName, verdicts, plan, after, earlier, overridden, thread, flags, work } = request;
  // The ID of an answer that sync may have lost, and that the person wants to give again.
  const [repeated, repeat] = useState<string>();
  const again = repeated !== undefined && repeated === device.answerTo(request)?.id;
  const open = (again ? device.requests() : device.needs()).some(
    (each) => JSON.stringify(each) === JSON.stringify(request),
  );
  const hasPlan = !isAboutSession(reason);
  const comment = open ? (about: Omit<DeviceComment, "text">) => addComment(control, request, about) : undefined;
  return (
    <>
      <div class="pace-device-page">
        <Button class="pace-device-back" onClick={() => go()}>
          <Icon name="chevron-left" />
          {TEXT.back}
        </Button>
        <div class="pace-muted">{[REASON_NAMES[reason], project, computerName].join(" · ")}</div>
        <h1>
          <Inline text={plan.title} />
        </h1>
        {verdicts.includes("unblock") && (
          <BlockedTasks tasks={plan.tasks} answer={open ? (task) => unblock(control, request, task) : undefined} />
        )}
        {after !== undefined && <Banner tone="info" text={ORDER_TEXT.waits(after)} />}
        {flags.map((flag) => (
          <Banner tone="warning" text={flagWords(flag)} />
        ))}
        {work && <Work work={work} computerName={computerName} comment={comment} />}
        {thread.length > 0 && (
          <Section heading={TEXT.thread}>
            {thread.map(({ reply, ...said }) => [
              <Comment comment={said} quoting />,
              reply !== undefined && (
                <div class="pace-reply">
                  <Visible text={TEXT.reply(reply)} />
                </div>
              ),
            ])}
          </Section>
        )}
        {overridden && <UndoneLines undone={overridden} headings={PLAN_TEXT.overridden} />}
        {earlier && <WhatChanged earlier={earlier} plan={plan} />}
        {hasPlan ? (
          <PlanBody plan={plan} inDialog={reason === "dialog"} comment={comment} />
        ) : (
          <Asking {...{ control, request, open }} />
        )}
        {hasPlan && !work && (
          <Section heading={TEXT.checks}>
            <CodeList lines={plan.checks} otherwise={TEXT.noChecks} />
            {plan.checks.length > 0 && <p class="pace-muted">{PROOF_TEXT.inCopy}</p>}
          </Section>
        )}
        <Drafts {...{ control, request, open }} />
      </div>
      <Dock {...{ control, go, request, open, again, repeat }} />
    </>
  );
}

function Check({ check }: { check: ShownWork["checks"][number] }): VNode {
  const { command, outcome, failures = [], newFailures = [] } = check;
  const names = newFailures.length > 0 ? newFailures : failures;
  const lines = [testsText(check, LANGUAGE), translated(listOf, chineseList)(names)].filter(Boolean);
  return (
    <>
      <div class="pace-device-row">
        <Code class="pace-device-words" text={command} />
        <Badge tone={CHECK_TONES[outcome] ?? "error"} text={CHECK_NAMES[outcome]} />
      </div>
      {lines.map((line) => (
        <div class="pace-muted pace-device-words">
          <Visible text={line} />
        </div>
      ))}
    </>
  );
}

function Work(props: { work: ShownWork; computerName: string; comment?: (about: { file: string }) => void }): VNode {
  const { work, computerName, comment } = props;
  return (
    <>
      <Section heading={TEXT.checks}>
        {work.checks.length === 0 && <p class="pace-muted">{TEXT.noChecks}</p>}
        {work.checks.map((check) => (
          <Check check={check} />
        ))}
      </Section>
      {work.proof && (
        <Section heading={PROOF_TEXT.proof}>
          <ProofLines proof={work.proof} />
        </Section>
      )}
      <Section heading={TEXT.files}>
        {work.files.map((file) => (
          <div class="pace-device-row">
            <Icon name={FILE_ICONS[file.status]} label={FILE_STATUS_NAMES[file.status]} />
            <Code class="pace-device-words" text={file.path} />
            <Counts files={[file]} />
            {comment && (
              <IconButton
                icon="message-square-plus"
                label={WORDS.commentOn(file.path)}
                onClick={() => comment({ file: file.path })}
              />
            )}
          </div>
        ))}
        <p class="pace-muted">{work.files.length > 0 ? TEXT.codeElsewhere(computerName) : TEXT.noFiles}</p>
      </Section>
    </>
  );
}

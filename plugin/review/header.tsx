import type { VNode } from "preact";
import { dayOf } from "../../hook-bridge/protocol/dates";
import { baseName } from "../../hook-bridge/protocol/paths";
import { progressOf } from "../../hook-bridge/protocol/plan/change";
import type { ClosedChange } from "../../hook-bridge/protocol/schemas/closed-change";
import type { ChangeView } from "../../hook-bridge/protocol/views/project";
import { planFlags } from "../../hook-bridge/protocol/work/flags/plan-flags";
import { PROJECT_ACTIONS, type ProjectAction } from "../control-center/project-actions";
import { whyUnlinked } from "../control-center/repository/repository";
import { TEXT as PROJECT_TEXT } from "../control-center/strings";
import { ago } from "../language";
import { WORDS } from "../strings";
import { Banner, Button, Icon, IconButton, Inline, Markdown } from "../ui/components";
import { FaultBanner } from "../ui/faults";
import { flagWords } from "../ui/flags";
import { OutcomeBadges } from "../ui/outcome";
import { Progress } from "../ui/progress";
import { ClosedBranch, CopyReport, Overlaps } from "./branch/branch";
import { ReopenQuestion } from "./branch/reopen-question";
import { Comment } from "./comments/comment";
import { TEXT as COMMENT_TEXT } from "./comments/strings";
import type { Review } from "./review";
import { awaitsAnswer, workStateOf, type Reviewed } from "./reviewed";
import { Standing } from "./standing";
import { DOORS, TEXT } from "./strings";

/** The title, and in plain words where the change stands. */
export function Header({ review: { control }, reviewed }: { review: Review; reviewed: Reviewed }): VNode {
  const { project, plan, state, closed, dialog, target } = reviewed;
  const faults = project.faults.filter(({ change, blocking }) => (change ? change === state?.change.id : blocking));
  const openNote = (): unknown => control.app.workspace.openLinkText(`${project.vaultFolder}/task.md`, "", "tab");
  const offer = (text: string, { name, run }: ProjectAction): VNode => (
    <Banner tone="info" text={text}>
      <Button onClick={() => run(control, project)}>{name}</Button>
    </Banner>
  );
  return (
    <header>
      <div class="pace-review-place">
        {`${project.name} / ${target.change ?? TEXT.planMode}`}
        {state && project.vaultFolder !== undefined && (
          <IconButton icon="file-text" label={TEXT.openNote} onClick={openNote} />
        )}
        <CopyReport control={control} reviewed={reviewed} />
      </div>
      <h1>
        <Inline text={plan.title} />
      </h1>
      {state && <Facts state={state} />}
      {closed && (
        <Ending closed={closed}>
          <ClosedBranch control={control} reviewed={reviewed} />
        </Ending>
      )}
      <ReopenQuestion control={control} reviewed={reviewed} />
      {dialog && <Banner tone="info" text={TEXT.inDialog} />}
      {faults.map((fault) => (
        <FaultBanner fault={fault} />
      ))}
      {project.root === undefined && offer(whyUnlinked(project), PROJECT_ACTIONS["link-repository"])}
      {state && project.root !== undefined && <Standing control={control} project={project} state={state} />}
      <LastWords reviewed={reviewed} />
      <Overlaps control={control} reviewed={reviewed} />
      {awaitsAnswer(reviewed) && planFlags(plan).map((flag) => <Banner tone="warning" text={flagWords(flag)} />)}
      {state &&
        project.vaultFolder === undefined &&
        offer(PROJECT_TEXT.inRepository, PROJECT_ACTIONS["move-into-vault"])}
    </header>
  );
}

/** Comments that went with an answer which asks for no reply, and so stand under no tab. */
function LastWords({ reviewed }: { reviewed: Reviewed }): VNode | null {
  const { answers = [] } = workStateOf(reviewed)?.record ?? {};
  const said = answers.flatMap(({ kind, comments }) => (kind === "signed-off" || kind === "rejected" ? comments : []));
  if (said.length === 0) return null;
  return (
    <Banner tone="info" text={COMMENT_TEXT.lastWords}>
      {said.map((comment) => (
        <Comment comment={comment} quoting />
      ))}
    </Banner>
  );
}

function Ending({ closed, children }: { closed: ClosedChange; children: VNode }): VNode {
  const { closedAt, reason, record } = closed;
  return (
    <>
      <div class="pace-facts">
        <OutcomeBadges closed={closed} />
        {closedAt > 0 && <span>{TEXT.closedOn(dayOf(new Date(closedAt)))}</span>}
        {children}
      </div>
      {record.summary && <Markdown text={record.summary} />}
      {reason && <Banner tone="info" text={TEXT.because(reason)} />}
    </>
  );
}

function Facts({ state }: { state: ChangeView }): VNode {
  const { receipt, source, answers } = state.record;
  const device = answers?.findLast(({ kind }) => kind === "approved")?.device;
  return (
    <div class="pace-facts">
      <span class="pace-stage">
        <Progress state={state} {...progressOf(state.change)} />
      </span>
      {receipt && state.phase !== "pending" && (
        <span>{TEXT.approved(device ? TEXT.onDevice(device) : DOORS[receipt.door], ago(receipt.at))}</span>
      )}
      {source && <span>{TEXT.importedFrom(source)}</span>}
      {state.worktrees.map((worktree) => (
        <span class="pace-checkout" title={worktree.folder}>
          <Icon name="git-branch" />
          {[worktree.branch, baseName(worktree.folder), !worktree.exists && WORDS.removed].filter(Boolean).join(" · ")}
        </span>
      ))}
    </div>
  );
}

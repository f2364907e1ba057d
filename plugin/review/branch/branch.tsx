// What a review says of a change's branch, and of the work beside it.
import { Notice } from "obsidian";
import type { VNode } from "preact";
import { overlapsOf } from "../../../hook-bridge/protocol/views/overlap";
import type { Control } from "../../control";
import { BranchFact } from "../../ui/branch";
import { Banner, Button, IconButton } from "../../ui/components";
import { useRead } from "../../ui/hooks";
import { awaitsAnswer, tabsOf, type Reviewed } from "../reviewed";
import { TEXT } from "./strings";

interface Props {
  control: Control;
  reviewed: Reviewed;
}

export function ClosedBranch({ control, reviewed: { project, closed } }: Props): VNode {
  const id = closed?.id ?? "";
  const { value } = useRead(async () => (await control.host()).readBranches(project.name, id), [project, id]);
  return <BranchFact state={value?.[id] ?? { branch: closed?.record.verification?.git?.branch }} />;
}

export function CopyReport({ control, reviewed }: Props): VNode | null {
  const { project, target } = reviewed;
  const { change } = target;
  if (change === undefined || project.root === undefined || tabsOf(reviewed).length === 1) return null;
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(await (await control.host()).readReport(project.name, change));
    new Notice(TEXT.copied);
  };
  return <IconButton icon="clipboard-copy" label={TEXT.copyReport} onClick={copy} />;
}

export function Overlaps({ control, reviewed }: Props): VNode {
  const { project, plan, target } = reviewed;
  const others = awaitsAnswer(reviewed) ? project.changes.filter(({ change }) => change.id !== target.change) : [];
  return (
    <>
      {overlapsOf(plan.scope, others).map(({ other: { change, worktrees }, files }) => (
        <Banner tone="warning" text={TEXT.overlap(change.id, change.title, worktrees.at(-1)?.branch, files)}>
          <Button onClick={() => control.openReview({ project: project.name, change: change.id })}>
            {TEXT.openOther(change.id)}
          </Button>
        </Banner>
      ))}
    </>
  );
}

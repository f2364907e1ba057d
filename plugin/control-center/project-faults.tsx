import { Notice } from "obsidian";
import type { VNode } from "preact";
import { baseName } from "../../hook-bridge/protocol/paths";
import type { Fault } from "../../hook-bridge/protocol/plan/change";
import { CLOSED_ID, REPEATED_CHANGE, REPEATED_TASK, RULES_KEPT } from "../../hook-bridge/protocol/refusals/faults";
import type { ProjectProps } from "../control";
import { Button } from "../ui/components";
import { FaultBanner } from "../ui/faults";
import { editRules } from "../ui/rules";
import { RULES_TEXT } from "../ui/rules-strings";
import { TEXT } from "./strings";

const CLASHES = [REPEATED_CHANGE, CLOSED_ID, REPEATED_TASK];

/** An ID that two changes have is found in several places. It is shown once, with its cure. */
export function ProjectFaults({ control, project }: ProjectProps): VNode[] {
  const { name, root, faults } = project;
  const isOfClash = ({ sentence }: Fault): boolean => CLASHES.some(({ code }) => code === sentence?.code);
  const clashes = faults.filter((fault) => isOfClash(fault) && fault.blocking && baseName(fault.file) === "task.md");
  const renumber = async (change: string): Promise<void> => {
    new Notice(TEXT.renumbered(change, await control.act(name, (host) => host.renumberChange(name, change))));
  };
  return faults.flatMap((fault) => {
    const { change } = fault;
    const clash = isOfClash(fault) ? clashes.find((each) => each.change === change) : undefined;
    if (clash && clash !== fault) return [];
    return (
      <FaultBanner fault={fault}>
        {clash && root !== undefined && change && <Button onClick={() => renumber(change)}>{TEXT.renumber}</Button>}
        {fault.sentence?.code === RULES_KEPT.code && root !== undefined && (
          <Button onClick={() => editRules(control, project)}>{RULES_TEXT.edit}</Button>
        )}
      </FaultBanner>
    );
  });
}

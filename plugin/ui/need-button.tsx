import type { VNode } from "preact";
import type { Need } from "../../hook-bridge/protocol/views/needs";
import { Button, Icon, Inline } from "./components";
import { REASON_ICONS, REASON_NAMES } from "./reasons";

/** One thing that needs the person. */
export function NeedButton(props: Pick<Need, "reason" | "title" | "project"> & { open: () => unknown }): VNode {
  const { reason, title, project, open } = props;
  return (
    <Button class="pace-row pace-need" data-reason={reason} onClick={open}>
      <Icon name={REASON_ICONS[reason]} />
      <span class="pace-need-words">
        <Inline class="pace-title" text={title} />
        <span class="pace-facts">{`${REASON_NAMES[reason]} · ${project}`}</span>
      </span>
    </Button>
  );
}

import type { ComponentChildren, VNode } from "preact";
import { withoutOldNames } from "../../hook-bridge/protocol/work/renames";
import { Badge, Icon, type Tone } from "../ui/components";
import type { Review } from "./review";
import { workStateOf, type Reviewed, type Tab, type WorkState } from "./reviewed";
import { TEXT } from "./strings";

export function Tabs({ review, reviewed, tabs }: { review: Review; reviewed: Reviewed; tabs: Tab[] }): VNode {
  const workState = workStateOf(reviewed);
  return (
    <div class="pace-tabs" role="tablist">
      {tabs.map((tab) => (
        <button type="button" role="tab" aria-selected={tab === review.tab} onClick={() => review.openTab(tab)}>
          {TEXT.tabs[tab]}
          {workState && summaryOf(tab, workState)}
        </button>
      ))}
    </div>
  );
}

function summaryOf(tab: Tab, { evidence, work }: WorkState): ComponentChildren {
  if (tab === "code" && work.files.length > 0) {
    return (
      <>
        <Badge text={String(withoutOldNames(work.files).length)} />
        {work.flags.length > 0 && <TabMark tone="warning" icon="triangle-alert" />}
      </>
    );
  }
  if (tab !== "checks" || !["passed", "failed", "waived"].includes(evidence)) return undefined;
  return evidence === "passed" ? (
    <TabMark tone="success" icon="circle-check" />
  ) : (
    <TabMark tone="error" icon="circle-x" />
  );
}

function TabMark({ tone, icon }: { tone: Tone; icon: string }): VNode {
  return (
    <span class="pace-tab-mark" data-tone={tone}>
      <Icon name={icon} />
    </span>
  );
}

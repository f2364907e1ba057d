// What is different in the checkout and is not the change's own work.
import type { VNode } from "preact";
import type { WorkSummary } from "../../../hook-bridge/protocol/schemas/summary";
import { FILE_STATUS_NAMES } from "../../strings";
import { Banner } from "../../ui/components";
import { Fold } from "../../ui/fold";
import { useRead } from "../../ui/hooks";
import type { Review } from "../review";
import { FoldedDiffs } from "./folded-diff";
import { TEXT } from "./strings";

interface Props {
  review: Review;
  work: WorkSummary;
}

export function AlsoChanged({ review, work }: Props): VNode {
  const { others = [], upstream = 0 } = work;
  return (
    <>
      {others.length > 0 && (
        <Fold class="pace-also-changed" summary={TEXT.alsoChanged(others.length)}>
          <OtherFiles review={review} work={work} />
        </Fold>
      )}
      {upstream > 0 && <div class="pace-upstream pace-muted">{TEXT.upstream(upstream)}</div>}
    </>
  );
}

function OtherFiles({ review: { control, target }, work }: Props): VNode {
  const { value: files, failure } = useRead(
    async () => (await control.host()).readWork(target.project, target.change ?? "", { others: true }),
    [work.stamp],
  );
  return (
    <>
      <p class="pace-muted">{TEXT.alsoChangedText}</p>
      {failure !== undefined && <Banner tone="error" text={failure} />}
      <FoldedDiffs files={files ?? []} note={({ status }) => FILE_STATUS_NAMES[status]} />
    </>
  );
}

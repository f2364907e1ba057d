import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { WorkSummary } from "../../../hook-bridge/protocol/schemas/summary";
import type { ChangedFile } from "../../../hook-bridge/protocol/work/changed-file";
import { Button, IconButton } from "../../ui/components";
import { pick } from "../../ui/pick";
import type { Review } from "../review";
import type { Reviewed } from "../reviewed";
import { Counts } from "../../ui/counts";
import type { Group, Grouping } from "./groups";
import { TEXT } from "./strings";
import { canUndo, offerUndo, redo } from "./undo";
import type { Switch } from "./use-switch";
import type { Viewed } from "./viewed";

interface Props {
  review: Review;
  reviewed: Reviewed;
  work: WorkSummary;
  groups: Group[];
  groupings: Grouping[];
  grouping: Grouping;
  choose: (grouping: Grouping) => void;
  viewed: Viewed;
  seek: (group: Group, file: ChangedFile) => void;
  sideBySide: Switch;
  hideWhiteSpace: Switch;
}

export function Toolbar({ review, reviewed, work, groups, viewed, ...view }: Props): VNode {
  const [keysShown, showKeys] = useState(false);
  const items = groups.flatMap((group) => group.files.map((file) => ({ group, file })));
  const paths = new Set(items.map(({ file }) => file.path));
  const unread = new Set(items.filter(({ file }) => !viewed.has(file)).map(({ file }) => file.path));
  const goToFile = (): void => {
    const label = ({ group, file }: (typeof items)[number]): string => [file.path, ...(group.tasks ?? [])].join(" ");
    pick(review.control, { placeholder: TEXT.goToFile, items, label }, ({ group, file }) => view.seek(group, file));
  };
  return (
    <div class="pace-toolbar">
      <div class="pace-segments">
        {view.groupings.map((each) => (
          <Button key={each} class="pace-quiet" aria-pressed={each === view.grouping} onClick={() => view.choose(each)}>
            {TEXT.groupings[each]}
          </Button>
        ))}
      </div>
      {paths.size > 0 && <span class="pace-muted">{TEXT.total(paths.size, paths.size - unread.size)}</span>}
      <Counts files={items.map(({ file }) => file)} />
      <div class="pace-tools">
        <IconButton
          icon="keyboard"
          label={TEXT.showKeys}
          aria-pressed={keysShown}
          onClick={() => showKeys(!keysShown)}
        />
        {paths.size > 1 && <IconButton icon="file-search" label={TEXT.goToFile} onClick={goToFile} />}
        <IconButton
          icon="pilcrow"
          label={TEXT.hideWhiteSpace}
          aria-pressed={view.hideWhiteSpace.on}
          onClick={view.hideWhiteSpace.toggle}
        />
        <IconButton
          icon="columns-2"
          label={TEXT.sideBySide}
          aria-pressed={view.sideBySide.on}
          onClick={view.sideBySide.toggle}
        />
        {canUndo(reviewed) && work.files.length > 0 && (
          <IconButton icon="undo-2" label={TEXT.undoChange} onClick={() => offerUndo(review, TEXT.undoChange, {})} />
        )}
        {canUndo(reviewed) && work.canRedo && <Button onClick={() => redo(review)}>{TEXT.redo}</Button>}
      </div>
      {keysShown && <div class="pace-keys">{TEXT.keys}</div>}
    </div>
  );
}

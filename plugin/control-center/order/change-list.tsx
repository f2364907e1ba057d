// A project's live changes, in the order in which they are to be done.
import type { VNode } from "preact";
import { progressOf } from "../../../hook-bridge/protocol/plan/change";
import { comesAfter, inOrder, queueOf } from "../../../hook-bridge/protocol/rules/order";
import { titleOf, type ChangeView } from "../../../hook-bridge/protocol/views/project";
import { clip } from "../../../hook-bridge/protocol/words";
import type { ProjectProps } from "../../control";
import { Button, Icon, IconButton, Inline } from "../../ui/components";
import { showMenu, type MenuEntry } from "../../ui/menu";
import { Progress } from "../../ui/progress";
import { Worktrees } from "../repository/repository";
import { TEXT } from "./strings";

const LONGEST_TITLE = 50;

export function ChangeList({ control, project }: ProjectProps): VNode[] {
  const { name, changes, root } = project;
  const queue = queueOf(changes);
  return inOrder(changes).map((state) => {
    const { change, wait, worktrees } = state;
    const orders = root === undefined ? [] : otherOrders({ control, project }, state);
    return (
      <div key={change.id} class="pace-order-row">
        <Button class="pace-row pace-change" onClick={() => control.openReview({ project: name, change: change.id })}>
          <Inline class="pace-title" text={change.title} />
          <span class="pace-facts">
            <Progress state={state} label={placeIn(queue, state)} {...progressOf(change)} />
          </span>
          {wait && (
            <span class="pace-facts pace-order-after">
              <Icon name="corner-down-right" />
              <Inline text={TEXT.after(clip(titleOf(project, wait.on), LONGEST_TITLE))} />
            </span>
          )}
          <Worktrees worktrees={worktrees} />
        </Button>
        {orders.length > 0 && (
          <IconButton
            icon="arrow-up-down"
            label={TEXT.orderOf(change.title)}
            onClick={({ currentTarget }) => showMenu(orders, currentTarget)}
          />
        )}
      </div>
    );
  });
}

/** Among several approved changes, one that nobody has begun says so. */
function placeIn(queue: ChangeView[], state: ChangeView): string | undefined {
  const isUntouched = ({ phase, change, work }: ChangeView): boolean =>
    phase === "executing" && work.files.length === 0 && change.tasks.every(({ status }) => status === " ");
  if (queue.length < 2 || !isUntouched(state)) return undefined;
  return queue.find(isUntouched) === state ? TEXT.next : TEXT.queued;
}

/** None of them makes a circle. */
function otherOrders({ control, project: { name, changes } }: ProjectProps, { change, wait }: ChangeView): MenuEntry[] {
  const live = inOrder(changes).map((state) => state.change);
  const reorder = (after: string | null) => () => control.act(name, (host) => host.reorder(name, change.id, after));
  const others = live.filter(
    (other) => other !== change && other.id !== wait?.on && !comesAfter(other, change.id, live),
  );
  return [
    ...others.map(({ id, title }) => {
      return { name: TEXT.after(clip(title, LONGEST_TITLE)), icon: "corner-down-right", run: reorder(id) };
    }),
    ...(wait ? [{ name: TEXT.afterNothing, icon: "play", run: reorder(null) }] : []),
  ];
}

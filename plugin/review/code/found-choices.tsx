import type { VNode } from "preact";
import { groupBy } from "../../../hook-bridge/protocol/group-by";
import { foundKey, type FoundWrite } from "../../../hook-bridge/protocol/work/undo/preview";
import { Code } from "../../ui/components";
import { TEXT } from "./strings";

interface Props {
  all: FoundWrite[];
  ticked: FoundWrite[];
  tick: (ticked: FoundWrite[]) => void;
}

/** The found writes of an undo, by command. Each goes only if the person ticks it. */
export function FoundChoices({ all, ticked, tick }: Props): VNode {
  const keys = new Set(ticked.map(foundKey));
  const box = (writes: FoundWrite[], words: VNode): VNode => {
    const count = writes.filter((write) => keys.has(foundKey(write))).length;
    const own = new Set(writes.map(foundKey));
    const others = (): FoundWrite[] => ticked.filter((write) => !own.has(foundKey(write)));
    return (
      <label>
        <input
          type="checkbox"
          checked={count === writes.length}
          indeterminate={count > 0 && count < writes.length}
          onChange={() => tick(count === writes.length ? others() : [...others(), ...writes])}
        />
        <span>{words}</span>
      </label>
    );
  };
  return (
    <div class="pace-found-choices">
      <p>{TEXT.foundChoices}</p>
      {[...groupBy(all, ({ during }) => during)].map(([during, writes]) => (
        <div key={during}>
          {box(writes, <WhileRunning during={during} />)}
          <div class="pace-found-files">{writes.map((write) => box([write], <Code text={write.path} />))}</div>
        </div>
      ))}
    </div>
  );
}

export function WhileRunning({ during }: { during: string }): VNode {
  const [start, end] = TEXT.whileRunning;
  if (during === "") return <>{TEXT.whileCommandRan}</>;
  return (
    <>
      {start}
      <Code text={during} />
      {end}
    </>
  );
}

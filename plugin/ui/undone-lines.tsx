import type { VNode } from "preact";
import type { UndoneEdits } from "../../hook-bridge/protocol/plan/undone-edits";
import { Banner, CodeList } from "./components";

interface Props {
  undone: UndoneEdits;
  headings: Record<keyof UndoneEdits, string>;
}

/** The hand edits that a revision takes back, with a warning for each kind. */
export function UndoneLines({ undone, headings }: Props): VNode {
  const kinds = (["dropped", "restored", "moved"] as const).filter((kind) => undone[kind].length > 0);
  return (
    <>
      {kinds.map((kind) => (
        <Banner tone="warning" text={headings[kind]}>
          <CodeList lines={undone[kind]} otherwise="" />
        </Banner>
      ))}
    </>
  );
}

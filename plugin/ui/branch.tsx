import type { VNode } from "preact";
import { mergeText } from "../../hook-bridge/protocol/messages/branch-words";
import type { BranchState } from "../../hook-bridge/protocol/schemas/filing";
import { LANGUAGE } from "../language";
import { Icon, Visible } from "./components";

export function branchWords(state: BranchState | undefined): string {
  return [state?.branch, state && mergeText(state, LANGUAGE)].filter(Boolean).join(" · ");
}

/** A closed change's branch, and whether that is merged. */
export function BranchFact({ state }: { state: BranchState | undefined }): VNode {
  const words = branchWords(state);
  if (words === "") return <></>;
  return (
    <span class="pace-checkout">
      <Icon name={state?.merged && state.merged.into !== state.branch ? "git-merge" : "git-branch"} />
      <Visible text={words} />
    </span>
  );
}

import { changesToCheck } from "../../actions/work/checkable";
import { changeIdOf } from "../../protocol/markdown/line-forms";
import { unlessRefused } from "../../protocol/refusal";
import type { ChangeState } from "../../protocol/rules/phase";
import { realPath } from "../../store/files/disk";
import type { Call } from "../call";

/** The closed changes whose checks `pace verify` or `pace prove` could run with these words. */
export function closedToCheck(call: Call, cwd: string, words: string[]): ChangeState[] {
  const site = call.find(realPath(cwd))?.site;
  if (!site) return [];
  const named = words.flatMap((word) => changeIdOf(word)?.id ?? []);
  const isOnlyNamed = changeIdOf(words[0] ?? "") !== undefined;
  const ids = isOnlyNamed || call.gateState(site.project).bound ? named : [undefined, ...named];
  // Where this is refused, so will the command be, which then runs nothing.
  return ids.flatMap(
    (id) => unlessRefused(() => changesToCheck(site, id, call.id))?.filter(({ closed }) => closed) ?? [],
  );
}

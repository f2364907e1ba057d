import { isListed } from "../plan/scope";
import type { ChangeState } from "../rules/phase";

export interface Overlap<State> {
  other: State;
  files: string[];
}

/** The other live changes that have written files which this plan lists. Letter case is ignored, as some disks do. */
export function overlapsOf<State extends Pick<ChangeState, "work">>(
  scope: string[],
  others: State[],
): Overlap<State>[] {
  return others.flatMap((other) => {
    const files = [...new Set(other.work.files.map(({ path }) => path))].filter((path) =>
      isListed(scope, path, "darwin"),
    );
    return files.length > 0 ? { other, files } : [];
  });
}

// Second copies of our files, whose text nothing reads.
import { join } from "node:path";
import { conflictOriginal, faultAt } from "../../protocol/artifacts/faults";
import { ARTIFACTS, type Fault } from "../../protocol/plan/change";
import { CONFLICT_COPY, SECOND_PLACE } from "../../protocol/refusals/faults";
import { namesIn } from "../files/disk";
import { holdsArtifacts, type Project } from "./project";

export function artifactCopies({ artifacts, root }: Project): Fault[] {
  const faults = conflictCopies(artifacts, (name) => ARTIFACTS.some((artifact) => artifact === name));
  return artifacts !== root && holdsArtifacts(root)
    ? [...faults, faultAt({ file: root }, SECOND_PLACE, { folder: artifacts })]
    : faults;
}

export function conflictCopies(folder: string, isOurs: (name: string) => boolean): Fault[] {
  return namesIn(folder).flatMap((name) => {
    const original = conflictOriginal(name);
    if (original === undefined || !isOurs(original)) return [];
    return [faultAt({ file: join(folder, name) }, CONFLICT_COPY, { file: original })];
  });
}

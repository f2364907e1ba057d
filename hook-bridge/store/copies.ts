// Second copies of our files, whose text nothing reads.
import { join } from "node:path";
import { ARTIFACTS, type Fault } from "../protocol/change";
import { conflictOriginal } from "../protocol/faults";
import { entriesOf } from "./disk";
import { holdsArtifacts, type Project } from "./project";

export function artifactCopies({ artifacts, root }: Project): Fault[] {
  const faults = conflictCopies(artifacts, (name) => ARTIFACTS.some((artifact) => artifact === name));
  const message = `Artifacts are here too, but only those in ${artifacts} are read. Merge these into them, and delete these.`;
  return artifacts !== root && holdsArtifacts(root) ? [...faults, { file: root, message }] : faults;
}

export function conflictCopies(folder: string, isOurs: (name: string) => boolean): Fault[] {
  return entriesOf(folder).flatMap(({ name }) => {
    const original = conflictOriginal(name);
    if (original === undefined || !isOurs(original)) return [];
    const message = `A sync conflict copy, which is not read. Merge what you need into ${original}, and delete it.`;
    return [{ file: join(folder, name), message }];
  });
}

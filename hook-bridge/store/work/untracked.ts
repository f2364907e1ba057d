// Which untracked files are worth a copy. Every one is watched, but data is not kept.
import { groupBy } from "../../protocol/group-by";
import { isSource } from "../../protocol/plan/scope";

const MEGABYTE = 1024 * 1024;
/** A top folder within these limits is kept whole. Of a larger one, the source files are, within their own. */
const WHOLE = { files: 2000, bytes: 10 * MEGABYTE };
const SOURCE = { files: 10_000, bytes: 50 * MEGABYTE };

export function worthKeeping(files: string[], sizeOf: (file: string) => number): Set<string> {
  const folders = groupBy(files, (file) => file.slice(0, Math.max(file.indexOf("/"), 0)));
  const fits = (group: string[], limit: typeof WHOLE): boolean =>
    group.length <= limit.files && group.reduce((sum, file) => sum + sizeOf(file), 0) <= limit.bytes;
  return new Set(
    [...folders.values()].flatMap((group) => {
      if (fits(group, WHOLE)) return group;
      const source = group.filter(isSource);
      return fits(source, SOURCE) ? source : [];
    }),
  );
}

import { normalize, resolve, sep } from "node:path";
import type { Sources } from "../../../protocol/work/test-output/report";
import { isFile, readOrEmpty } from "../../files/disk";
import { walk } from "../walk";

const MOST_SEARCHED = 20_000;

/** A runner names a file from the folder that it ran in, which may be that of any package below `folder`. */
export function sourcesIn(folder: string): Sources {
  let all: string[] | undefined;
  const filesAt = (path: string): string[] =>
    isFile(resolve(folder, path))
      ? [resolve(folder, path)]
      : (all ??= [...walk(folder, MOST_SEARCHED)]).filter((file) => file.endsWith(sep + normalize(path)));
  return (path) => filesAt(path).map(readOrEmpty);
}

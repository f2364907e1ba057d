// Which untracked files are worth a copy. The others are data: each is watched, but not kept.
import { groupBy } from "../../protocol/group-by";
import { isSource } from "../../protocol/plan/scope";
import { statsOf } from "../files/disk";
import { unreadVersion } from "./contents";
import type { Known } from "./known";

const MEGABYTE = 1024 * 1024;
/** A top folder within these limits is kept whole. Of a larger one, the source files are, within their own. */
const WHOLE = { files: 2000, bytes: 10 * MEGABYTE };
const SOURCE = { files: 10_000, bytes: 50 * MEGABYTE };

export function worthKeeping(checkout: string, files: string[]): Set<string> {
  const folders = groupBy(files, (file) => file.slice(0, Math.max(file.indexOf("/"), 0)));
  const sizeOf = (file: string): number => statsOf(`${checkout}/${file}`)?.size ?? 0;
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

/** There may be tens of thousands, so they are one text, which is taken apart only once it has changed. */
export function dataOf(checkout: string, files: string[]): string {
  const lineOf = (file: string): string => {
    const stats = statsOf(`${checkout}/${file}`);
    const version = stats && unreadVersion(stats);
    return version ? `${version.hash} ${version.mode} ${version.omitted} ${file}\0` : "";
  };
  return files.map(lineOf).join("");
}

/** The survey with its data among its files. */
export function withData<Survey extends Known>(survey: Survey): Survey {
  const files = { ...survey.files };
  for (const [, hash = "", mode = "", omitted, file = ""] of survey.data.matchAll(/(\S+) (\d+) (\w+) ([^\0]+)\0/g)) {
    files[file] ??= {
      version: { hash, mode, omitted: omitted === "oversized" ? omitted : "unrecorded" },
      untracked: true,
    };
  }
  return { ...survey, files };
}

// Source that a script has made where git ignores it. No comparison of the checkout sees such a file.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDrift, isSource } from "../../protocol/plan/scope";
import { allowsCode, type GateState } from "../../protocol/rules/gate";
import { isBuildOutput } from "../../protocol/work/build-output";
import { entriesOf, isFolder, PLATFORM, statsOf } from "../../store/files/disk";
import type { Site } from "../../store/projects/project";
import { openedAt, type OpenCall } from "../../store/work/calls";
import { readKnown } from "../../store/work/known";
import { appendWorkLog, logPath } from "../../store/work/work-log";

const MOST_PATHS = 5000;
const MOST_LOGGED = 50;

/** After the checkout has been compared, and while the call is still open. */
export function logIgnoredSource({ project, checkout }: Site, call: OpenCall, gateState: () => GateState): void {
  const { command } = call;
  if (!command?.opaque || command.builds) return;
  const began = openedAt(project.places, call);
  const isNew = (file: string): boolean => {
    const stats = statsOf(join(checkout, file));
    return stats !== undefined && (stats.birthtimeMs || stats.ctimeMs) >= began;
  };
  const isCompiled = (file: string): boolean =>
    /\.(?:d\.ts|[cm]?js)$/.test(file) &&
    ["ts", "tsx"].some((ending) => existsSync(join(checkout, file.replace(/(?:d\.ts|\w+)$/, ending))));
  const ignored = filesAmong(checkout, Object.keys(readKnown(project.places, checkout)?.ignored ?? {}));
  const made = ignored.filter((file) => isSource(file) && isNew(file) && !isCompiled(file));
  const state = made.length > 0 ? gateState().bound : undefined;
  if (!state || !allowsCode(state) || state.change.checks.some((check) => check.includes(command.name))) return;

  const files = made.filter((file) => !isDrift(state.change.scope, file, PLATFORM)).sort();
  const entries = files.slice(0, MOST_LOGGED).map((ignoredFile) => ({ checkout, ignoredFile }));
  if (entries.length > 0) appendWorkLog(logPath(project, "changes", state.change.id), ...entries);
}

/** The files that `paths` are or hold, without what builds make and other repositories. */
function filesAmong(checkout: string, paths: string[]): string[] {
  const files = paths.filter((path) => !isFolder(join(checkout, path)) && !isBuildOutput(path));
  const folders = paths.filter((path) => isFolder(join(checkout, path)));
  for (const folder of folders) {
    if (files.length + folders.length > MOST_PATHS) break;
    const entries = isBuildOutput(`${folder}/`) ? [] : entriesOf(join(checkout, folder));
    if (entries.some(({ name }) => name === ".git")) continue;
    for (const entry of entries) (entry.isDirectory() ? folders : files).push(`${folder}/${entry.name}`);
  }
  return files;
}

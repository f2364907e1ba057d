// Tells what a path is to us, by real, installed locations.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { DEVICE_FOLDER } from "../../protocol/devices/folder";
import { noteKindOf } from "../../protocol/notes/note-path";
import { samePath, within } from "../../protocol/paths";
import { ARTIFACTS } from "../../protocol/plan/change";
import { isNamedAsProse } from "../../protocol/plan/scope";
import type { Target } from "../../protocol/rules/attempt";
import type { Write } from "../../protocol/write";
import { PLATFORM, realPath } from "../files/disk";
import { SKILLS, type Places } from "./places";
import { treeOf, type Site } from "./project";
import { projectsFolder } from "./vault-folders";

/** Our own files. It reads no store file, so it holds where PACE is off or broken. */
export function ownTarget(places: Places, write: Write, startedIn: string | undefined): Target | undefined {
  const { path } = write;
  const removesAbove = (place: string): boolean =>
    write.how === "remove" && within(path, place, PLATFORM) !== undefined;
  const reaches = (place: string): boolean => within(place, path, PLATFORM) !== undefined || removesAbove(place);
  const ours = (what: string): Target => ({ kind: "ours", what });

  if (reaches(places.bridge)) return ours("PACE's hook bridge");
  if (reaches(places.data)) return ours("what PACE keeps on this computer");
  for (const vault of new Set([places.vault, places.installedVault])) {
    if (vault === undefined) continue;
    if (reaches(realPath(join(vault, ".pace")))) return ours("PACE's store of approvals");
    if (reaches(join(vault, DEVICE_FOLDER))) return ours("the notes that PACE exchanges with the person's devices");
    const plugin = /^\.[^/]+\/plugins\/pace-control(?=\/|$)/i.exec(within(vault, path, PLATFORM) ?? "")?.[0];
    if (plugin && !existsSync(join(vault, plugin, ".git"))) return ours("the PACE Control plugin");
    const project = within(projectsFolder(vault), path, PLATFORM);
    if (write.folder && write.how === "remove" && project?.includes("/") === false)
      return ours("a project's whole record");
  }
  for (const folder of new Set([places.config, ...Object.values(places.agentFolders ?? {})])) {
    const skills = realPath(join(folder, "skills"));
    const isInstalled = (name: string): boolean =>
      reaches(join(skills, name)) && !existsSync(join(skills, name, ".git"));
    if (reaches(skills) && SKILLS.some(isInstalled)) return ours("one of PACE's installed skills");
  }

  if (!/[\\/]\.pace(?:-enabled)?(?:[\\/]|$)/i.test(path)) return undefined;
  const tree = treeOf(places, dirname(path), startedIn);
  const isSwitch = [tree?.root, tree?.checkout, startedIn].some(
    (root) => root !== undefined && [".pace", ".pace-enabled"].some((name) => reaches(join(root, name))),
  );
  return isSwitch ? ours("the files that switch PACE on and off") : undefined;
}

/** What a path is within a project that is on. */
export function projectTarget({ project }: Site, path: string): Target {
  const name = ARTIFACTS.find((artifact) => samePath(artifact, basename(path), PLATFORM));
  if (name && samePath(dirname(path), realPath(project.artifacts), PLATFORM)) return { kind: "artifact", name };
  if (name && samePath(dirname(path), project.root, PLATFORM))
    return { kind: "misplaced", proper: join(project.artifacts, name) };
  return { kind: "other" };
}

/** Worth a closer look: whether it is one depends on its folder. */
export function isNamedLikeArtifact(path: string): boolean {
  return ARTIFACTS.some((name) => name === basename(path).toLowerCase());
}

/** For an absolute path, which on Windows has backslashes, and whose folders above the checkout say nothing. */
export function isProsePath(path: string): boolean {
  return isNamedAsProse(path.replaceAll("\\", "/"));
}

export function isNote({ vault }: Places, path: string): boolean {
  const file = vault === undefined ? undefined : within(vault, path, PLATFORM);
  return file !== undefined && noteKindOf(file) !== undefined;
}

// Makes what names the checkout name its copy.
import { delimiter, dirname, isAbsolute, join } from "node:path";
import type { Environment } from "../../../protocol/environment";
import { isFile } from "../../files/disk";
import { virtualEnvironmentsOn, type Move } from "./listing";

/** Editable installs and the launchers of programs. */
const NAMES_ITS_FOLDER =
  /\.(?:pth|egg-link)$|[\\/](?:pyvenv\.cfg|(?:__editable__|_editable_impl_)[^\\/]*\.py|(?:\.?bin|Scripts)[\\/][^\\/]+)$/;
const LARGEST_LAUNCHER = 100_000;
const OF_THE_REPOSITORY = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY)$/;
/** What is built from the old source must not replace what the person has installed or built. */
const INSTALL_FOLDERS = ["GOBIN", "CARGO_INSTALL_ROOT"];
const BUILD_FOLDERS = ["CARGO_TARGET_DIR", "UV_PROJECT_ENVIRONMENT"];

export function mayNameItsFolder(path: string, bytes: number): boolean {
  return bytes < LARGEST_LAUNCHER && NAMES_ITS_FOLDER.test(path);
}

/** `/code/shop` is not found in `/code/shop2`, nor in `/old/code/shop`. */
export function repoint(text: string, moves: Move[]): string {
  const destinations = new Map(moves);
  const longestFirst = [...destinations.keys()].sort((one, other) => other.length - one.length);
  const folders = longestFirst.map((folder) => folder.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|");
  return text.replace(
    new RegExp(`(^|[^\\w.-])(${folders})(?![\\w.-])`, "g"),
    (_, lead: string, folder: string) => lead + (destinations.get(folder) ?? folder),
  );
}

/** A command may also spell a folder from the home. */
export function repointCommand(command: string, moves: Move[], { HOME }: Environment): string {
  const spellings = moves.flatMap(([from, to]) =>
    HOME && from.startsWith(`${HOME}/`)
      ? ["~", "$HOME", "${HOME}"].map((home): Move => [home + from.slice(HOME.length), to])
      : [],
  );
  return repoint(command, [...moves, ...spellings]);
}

/** For checks that run in `copy`. `folder` is the private folder around it, and `changed` are paths in it. */
export function environmentFor(env: Environment, moves: Move[], copy: string, changed: string[]): Environment {
  const folder = dirname(copy);
  const kept = Object.entries(env).filter(([name]) => !OF_THE_REPOSITORY.test(name));
  const moved: Environment = Object.fromEntries(kept.map(([name, value]) => [name, value && repoint(value, moves)]));
  const hasOwnPython = virtualEnvironmentsOn(env.PATH?.split(delimiter) ?? []).length > 0;
  const isShared = (name: string): boolean => isAbsolute(env[name] ?? "") && moved[name] === env[name];
  const ownFolders = [...INSTALL_FOLDERS, ...BUILD_FOLDERS.filter(isShared)];
  return {
    ...moved,
    ...(hasOwnPython ? {} : sharedPython(moved, copy, changed)),
    ...Object.fromEntries(ownFolders.map((name) => [name, join(folder, `.${name}`)])),
    MAVEN_OPTS: `${moved.MAVEN_OPTS ?? ""} -Dmaven.install.skip=true`,
    GIT_CEILING_DIRECTORIES: folder,
    TURBO_FORCE: "true",
    NX_SKIP_NX_CACHE: "true",
    NX_DAEMON: "false",
  };
}

/** A Python that is not copied imports from the copy first, and `pip install -e .` must not tie it to the copy. */
function sharedPython({ PYTHONPATH }: Environment, copy: string, changed: string[]): Environment {
  const isProject = (folder: string): boolean =>
    ["pyproject.toml", "setup.py"].some((name) => isFile(join(folder, name)));
  const above = changed.flatMap((path) =>
    path.split("/").map((_, depth, segments) => join(copy, ...segments.slice(0, depth))),
  );
  const projects = [...new Set([copy, ...above])].filter(isProject);
  if (projects.length === 0) return {};
  const installed = join(dirname(copy), ".pip-target");
  const roots = projects.flatMap((project) => [join(project, "src"), project]);
  return { PIP_TARGET: installed, PYTHONPATH: [PYTHONPATH, ...roots, installed].filter(Boolean).join(delimiter) };
}

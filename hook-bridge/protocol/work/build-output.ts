// Tells what a build makes, which git is right to ignore, from source that a clone would lack.
import { baseName } from "../paths";
import { commandName } from "../shell/command-name";
import type { SimpleCommand } from "../shell/effects";

const BUILD_WORD =
  /(?:^|[._:-])(?:(?:re|pre|es)?build|compile|bundle|dist|dev|serve|start|watch|install|tests?|check|lint|verify|prove)(?:$|[._:-])/;
const BUILD_TOOL =
  /^(?:c?make|ninja|meson|bazel|tsc|tsup|swc|babel|vite|vitest|jest|pytest|webpack|rollup|parcel|next|nuxt|cargo|gradlew?|mvnw?|dotnet|protoc|generate|codegen)$/;
const TOOLS_FOLDER = /(?:^|\/)(?:\.[^/]+|node_modules|bower_components|venv|site-packages|__pycache__|Pods|coverage)\//;
/** Below `src`, a folder of such a name is more likely a module that a pattern has caught by accident. */
const OUTPUT_FOLDER = /^(?:(?!src\/)[^/]+\/)*(?:dist|build|out|target|obj|vendor)\//;

/** Whether one of the commands builds, installs or tests, as far as its name tells. */
export function mayBuild(commands: SimpleCommand[]): boolean {
  const words = commands.flatMap((command) => commandName([command]).split(" ")).map(baseName);
  return words.some((word) => BUILD_WORD.test(word) || BUILD_TOOL.test(word));
}

/** `path` is from its checkout. A folder's ends in a slash. */
export function isBuildOutput(path: string): boolean {
  return TOOLS_FOLDER.test(path) || OUTPUT_FOLDER.test(path);
}

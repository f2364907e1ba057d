import { HARMLESS } from "./harmless-commands.js";
import { WRITING } from "./writing-commands.js";

export { layOutRepository } from "./scratch-repository.js";

/**
 * Each row is `{ command, writes, free }`: the code files that the command changes, and the prose and ignored files
 * that it changes, both from the root of the scratch repository. A closed gate denies a row if `writes` is not empty.
 */
export const COMMANDS = [...WRITING, ...HARMLESS];

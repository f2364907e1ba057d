import { lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import type { Disk, ShellCall, ShellEffects } from "../../protocol/shell/effects";
import { readCommand } from "../../protocol/shell/read-command";
import { PLATFORM } from "../files/disk";

export { commandsIn, ruleAgainstCommands } from "../../protocol/rules/never/commands";
export { lossesOf } from "./losses";

const LARGEST_TEXT = 1024 * 1024;

/** What the system will not show to us, it will not show to the command either. */
function unlessRefused<Result>(look: () => Result): Result | undefined {
  try {
    return look();
  } catch (error) {
    if (error instanceof Error && "code" in error) return undefined;
    throw error;
  }
}

const disk: Disk = {
  kind(path) {
    const entry = unlessRefused(() => lstatSync(path, { throwIfNoEntry: false }));
    if (!entry) return undefined;
    if (entry.isDirectory()) return "folder";
    return entry.isSymbolicLink() && unlessRefused(() => statSync(path).isDirectory()) ? "linked-folder" : "file";
  },
  list: (folder) => unlessRefused(() => readdirSync(folder)) ?? [],
  read: (path) =>
    unlessRefused(() => {
      // Reading a pipe or a device could block, or take what was meant for the command.
      const entry = statSync(path);
      return entry.isFile() && entry.size <= LARGEST_TEXT ? readFileSync(path, "utf8") : undefined;
    }),
};

/** What a shell command would write and run, judged against the disk as it is now. Nothing is run. */
export function shellEffects(call: ShellCall): ShellEffects {
  return readCommand(call, disk, PLATFORM);
}

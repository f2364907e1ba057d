import { ownProcess } from "./own-process";
import { loadBridge } from "./parts";

/** Runs the CLI as this process. `kind` names its bytecode. */
export function startCli(kind: string | undefined): void {
  // `pace verify | head` closes the pipe early, and the result must still be recorded.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
  const run = async (): Promise<number> => loadBridge(ownProcess(), kind).runCli(__dirname);
  run().then(
    (code) => (process.exitCode = code),
    // The CLI reports the failures of its commands itself, so this is one of loading it.
    (error: unknown) => {
      const cure = "Click Repair in the Obsidian plugin, or run `pace install` from the npm package.";
      process.stderr.write(`PACE's program in ${__dirname} is damaged (${String(error)}). ${cure}\n`);
      process.exitCode = 1;
    },
  );
}

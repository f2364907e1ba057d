import { parseArgs } from "node:util";
import { version } from "../../manifest.json";
import { finishUpdate } from "../actions/projects/finish-update";
import { shellOf } from "../agents/all";
import { installedPlaces } from "../install/layout";
import { messageOf } from "../protocol/refusal";
import type { Runtime } from "../runtime/runtime";
import { UsageError, type Command, type CommandRun } from "./command";
import { COMMANDS } from "./commands";
import { commandHelp, overallHelp } from "./help";
import { errandPostFor } from "./sandbox";

type Context = Omit<CommandRun, "operands" | "has" | "value">;

/** Returns the exit code. */
export async function main(runtime: Runtime, ownFolder: string): Promise<number> {
  const { args, env } = runtime;
  const code = await dispatch({
    words: args,
    env,
    session: env.PACE_ERRAND_FOR ?? shellOf(env)?.session,
    ownFolder,
    print: (text) => runtime.stdout(`${text}\n`),
    complain: (text) => runtime.stderr(`${text}\n`),
  });
  return code ?? 0;
}

async function dispatch(context: Context): Promise<number | void> {
  const { print, complain } = context;
  const [name = "", ...words] = context.words;
  if (name === "--version") return print(version);
  if (["--help", "-h", "help"].includes(name)) return print(await overallHelp());
  const command = await COMMANDS.get(name)?.();
  if (!command) {
    complain(`${name && `There is no command "${name}".\n\n`}${await overallHelp()}`);
    return 2;
  }
  try {
    const run = { ...context, ...parse(command, words) };
    return run.has("help") ? print(commandHelp(name, command)) : await runOrLeave(command, run);
  } catch (error) {
    const misused = error instanceof UsageError;
    complain(misused ? `${error.message}\n\n${commandHelp(name, command)}` : messageOf(error));
    return misused ? 2 : 1;
  }
}

/** A command's first write takes the project's lock, so one that a sandbox stops has done nothing yet. */
async function runOrLeave(command: Command, run: CommandRun): Promise<number | void> {
  try {
    if (!command.isUpkeep) await finishUpdate(installedPlaces(run.env, run.ownFolder));
    return await command.run(run);
  } catch (error) {
    const post = command.isUpkeep ? undefined : errandPostFor(run, error);
    if (!post) throw error;
    post.leave(run.input);
    run.print(post.notice);
  }
}

function parse({ flags = {}, mostOperands }: Command, args: string[]): Omit<CommandRun, keyof Context> {
  const types = Object.entries(flags).map(
    ([flag, { value }]) => [flag, { type: value ? "string" : "boolean" }] as const,
  );
  const options = { ...Object.fromEntries(types), help: { type: "boolean", short: "h" } } as const;
  let parsed: { values: Record<string, unknown>; positionals: string[] };
  try {
    parsed = parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
  const { values, positionals } = parsed;
  if (positionals.length > mostOperands) throw new UsageError(`Unexpected "${positionals[mostOperands]}".`);
  return {
    operands: positionals,
    has: (flag) => values[flag] === true,
    value: (flag) => (typeof values[flag] === "string" ? values[flag] : undefined),
  };
}

import { baseName } from "../paths";
import type { SimpleCommand } from "./effects";

const ON_THE_SIDE = /^(?:cd|pushd|export|set|echo|mkdir|sleep|git|pace|env|timeout|nohup)$/;
/** A verb or a script's name, and so neither code nor a secret. */
const PLAIN_WORD = /^(?:[a-z][a-z:-]{0,19}|[\w./-]{1,40}\.[a-z]{1,4})$/;

/** The few words by which a person knows a command, such as "npm run build". They go into the vault. */
export function commandName(commands: SimpleCommand[]): string {
  const main = commands.find(({ program }) => !ON_THE_SIDE.test(baseName(program))) ?? commands.at(-1);
  const program = baseName(main?.program ?? "");
  if (!main || !/^[\w.-]{1,30}$/.test(program)) return "a command";
  const end = main.args.findIndex((word) => !PLAIN_WORD.test(word));
  return [program, ...main.args.slice(0, end < 0 ? 2 : Math.min(end, 2))].join(" ");
}

// How the gate treats a shell command that runs `pace` or the bridge itself.
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { paceProgram } from "../../actions/wording";
import { baseName, samePath, within } from "../../protocol/paths";
import { readTaskId } from "../../protocol/plan/change";
import { HOST_ENTRY } from "../../protocol/schemas/bridge-config";
import type { SimpleCommand } from "../../protocol/shell/effects";
import { PLATFORM, realPath } from "../../store/files/disk";
import { HOOK_ENTRY } from "../../store/projects/places";
import type { Call } from "../call";

const HARMLESS =
  /^(?:new|revise|import|task|reply|close|abandon|finding|notes|context|log|status|show|diff|report|why|doctor)$/;
/** The `pace` commands that run a plan's checks. */
export const RUNNING_CHECKS = ["verify", "prove"];
const SCRIPTS = ["pace.cjs", "cli.cjs"];
const RUNTIME = /^(?:node|nodejs|bun|deno)(?:\.exe)?$/i;

/** Whether a lone command may skip the person's permission prompt. */
export function isHarmless(call: Call, lone: SimpleCommand): boolean {
  const { args, cwd } = lone;
  const [command = "", ...rest] = args;
  if (!HARMLESS.test(command) && !asksForHelp(args)) return false;
  const found = isOurPace(call, lone) ? call.here() : undefined;
  if (!found || found.activation === "disabled") return false;
  const inCheckout = (file: string): boolean =>
    within(found.site.checkout, realPath(resolve(cwd, file)), PLATFORM) !== undefined;
  return (
    command !== "import" ||
    asksForHelp(args) ||
    rest.every((word) => word === "--json" || word === "--dry-run" || inCheckout(word))
  );
}

/** Fed by hand, the hook could be told that a person typed /pace approve, and the plugin's entry that one clicked it. */
export function runsEntry(call: Call, { program, args, cwd }: SimpleCommand): boolean {
  const candidates = RUNTIME.test(baseName(program)) ? args : [program];
  const isEntry = (word: string, entry: string): boolean =>
    word.endsWith(entry) && samePath(realPath(resolve(cwd, word)), join(call.bridgeFolder, entry), PLATFORM);
  return candidates.some((word) => isEntry(word, HOOK_ENTRY) || isEntry(word, HOST_ENTRY));
}

export function submitsPlan(simple: SimpleCommand): boolean {
  return ["new", "revise", "import"].includes(paceArguments(simple)[0] ?? "");
}

/** The `pace` commands among these, by name. */
export function paceNames(commands: SimpleCommand[]): string[] {
  return commands.flatMap((simple) => paceArguments(simple).slice(0, 1));
}

/** The task that a word of `pace task` names, or the first of its range. */
export function firstTaskIn(word: string): string | undefined {
  return readTaskId(word.split(/[~,.]/, 1).join(""));
}

export function runsPace(simple: SimpleCommand): boolean {
  return paceArguments(simple).length > 0;
}

export function changesInstall(simple: SimpleCommand): boolean {
  const words = paceArguments(simple);
  return (words[0] === "install" || words[0] === "uninstall") && !asksForHelp(words);
}

function asksForHelp(words: string[]): boolean {
  return /^(?:help|(?:[a-z]+ )?(?:--help|-h))$/.test(words.join(" "));
}

/** Generous on purpose: taking another program for ours only adds a question. */
export function paceArguments({ program, args }: SimpleCommand): string[] {
  const name = baseName(program);
  if (/^pace(?:-control)?(?:@.*|\.cmd)?$/i.test(name)) return args;
  const script = RUNTIME.test(name) ? args.findIndex((word) => SCRIPTS.includes(baseName(word))) : -1;
  return script >= 0 || SCRIPTS.includes(name) ? args.slice(script + 1) : [];
}

export function isOurPace(call: Call, { program, cwd }: SimpleCommand): boolean {
  const ours = (path: string): boolean => samePath(realPath(resolve(cwd, path)), paceProgram(call.places), PLATFORM);
  if (program !== "pace") return /[\\/]/.test(program) && ours(program);
  if (call.session.onPath) return true;
  const first = (call.env.PATH ?? "").split(delimiter).find((folder) => existsSync(resolve(cwd, folder, "pace")));
  return first === undefined || ours(join(first, "pace"));
}

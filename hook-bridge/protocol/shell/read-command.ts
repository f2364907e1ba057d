import type { Platform } from "../paths";
import { Bash } from "./bash";
import { UNKNOWN, type Disk, type ShellCall, type ShellEffects } from "./effects";
import { Files } from "./files";
import { loneCommand } from "./lone";
import { lonePace } from "./lone-powershell";
import { readPowerShell } from "./powershell";
import { isWrapper } from "./programs/index";
import { Reading } from "./reading";

/** What a command would do to `disk`. Any text has an answer: what cannot be followed is opaque. */
export function readCommand(call: ShellCall, disk: Disk, platform: Platform): ShellEffects {
  const files = new Files(disk, platform);
  const reading = new Reading(call, files);
  const bash = new Bash(reading);
  const scope = reading.startingScope();
  if (call.dialect === "powershell") readPowerShell(call.command, bash, scope);
  else bash.script(call.command, scope, UNKNOWN);
  bash.listUncalled(scope, new Files(disk, platform));

  const effects = {
    writes: files.writes,
    unnamed: files.unnamed,
    opaque: files.opaque,
    routine: [...files.routine],
    commands: reading.commands,
  };
  const { command, cwd, dialect } = call;
  const isOne = reading.commands.slice(1).every(({ program }) => program === "head" || program === "tail");
  const lone = dialect === "bash" ? isOne && loneCommand(command, cwd) : lonePace(command, cwd);
  return lone && !isWrapper(lone.program) ? { ...effects, lone } : effects;
}

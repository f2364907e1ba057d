import type { SimpleCommand } from "./effects";
import { endsHereString } from "./call-pace";

// As in lone.ts, what this accepts skips the person's permission prompt. PowerShell takes curly quotes for straight ones.
const HERE_STRING = /^@'\r?\n([^]*?)\r?\n'@[ \t]*\|[ \t]*/;

/** The command, if the text is `pace` with literal words, and at most a here-string piped to it. */
export function lonePace(text: string, cwd: string): SimpleCommand | undefined {
  const [piped = "", input = ""] = HERE_STRING.exec(text.trim()) ?? [];
  const command = text.trim().slice(piped.length);
  if (endsHereString(input) || !command.startsWith("pace")) return undefined;
  const rest = command.slice("pace".length);
  // Unicode classes are slow to set up, so this is not made until PowerShell needs it.
  const word =
    /[ \t]+(?:([\p{L}\p{N}_./\\-][\p{L}\p{N}_.,/\\:~=+-]*)|'((?:[^'\u2018-\u201b]|'')*)'|"([^"$`\u201c-\u201e]*)")/guy;
  const words = [...rest.matchAll(word)];
  if (words.map(([source]) => source).join("") !== rest) return undefined;
  const args = words.map(([, bare, single, double]) => bare ?? single?.replaceAll("''", "'") ?? double ?? "");
  return { program: "pace", args, cwd };
}

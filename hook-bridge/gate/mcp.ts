// Before a call to an MCP tool. It is treated as a shell command is, and `afterCommand` hears of its end.
import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { toolAct } from "../protocol/rules/tool-writes";
import { shellWord } from "../protocol/words";
import { homeOf } from "../store/projects/places";
import type { Call } from "./call";
import { beforeCommand, beforeEffects } from "./shell/shell-gate";
import type { Verdict } from "./verdict";

export interface ToolCall {
  id: string;
  /** Without the server's name. */
  tool: string;
  input: unknown;
}

export function beforeToolCall(call: Call, { id, tool, input }: ToolCall): Promise<Verdict> {
  const act = toolAct(tool, input, (path) => locate(call, path));
  const start = { id, name: tool, lasts: "turn", detaches: false } as const;
  // Whatever it plainly writes, it may write more.
  const writes = act?.kind === "write" ? act.writes : [];
  if (!act || act.kind === "write")
    return beforeEffects(call, start, { writes, unnamed: [], opaque: true, routine: [], commands: [] });

  // The shell's reader knows what it means to move or remove a folder.
  const program = { remove: "rm -r", move: "mv", copy: "cp -r" }[act.kind];
  const paths = act.kind === "remove" ? act.paths : [act.from, act.to];
  return beforeCommand(call, { id, command: `${program} -- ${paths.map(shellWord).join(" ")}`, dialect: "bash" });
}

/** A server has a root of its own, so a relative path counts only where its file, or a folder that it names, is there. */
function locate({ startedIn, places, env }: Call, path: string): string | undefined {
  if (isAbsolute(path)) return resolve(path);
  if (/^~[\\/]/.test(path)) return join(homeOf(env), path.slice(2));
  const candidates = [startedIn, places.vault ?? []].flat().map((root) => resolve(root, path));
  const namesFolder = dirname(path) !== ".";
  return candidates.find(existsSync) ?? candidates.find((file) => namesFolder && existsSync(dirname(file)));
}

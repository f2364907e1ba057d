// Runs Node and the gate for real.
import { execFile } from "node:child_process";
import { parse } from "node:path";
import { isProbeAnswer, probePayload } from "../agents/claude/probe";
import type { Environment } from "../protocol/environment";
import { messageOf, stated } from "../protocol/refusal";
import { GATE_SILENT } from "../protocol/refusals/problems";
import { compareVersions, OLDEST_NODE, type FoundNode, type Problem } from "../protocol/views/setup";
import { clip } from "../protocol/words";
import { NODE_PROGRAM } from "../runtime/machine";
import { nodeMissing, REPAIR } from "./problems";

const PATIENCE_MS = 20_000;

/** Outside any project, so that neither a version manager nor the gate goes by one. */
const NOWHERE = parse(NODE_PROGRAM).root;

/** The Node that `program` starts, by its real path. Undefined if it does not run or is too old. */
export async function probeNode(program: string, env: Environment): Promise<FoundNode | undefined> {
  const { output } = await launch(program, ["-p", "process.versions.node + ' ' + process.execPath"], env, "");
  const [, version, path] = /^(\d+\.\d+\.\d+)\S* (.+)$/m.exec(output) ?? [];
  return version && path && compareVersions(version, OLDEST_NODE) >= 0 ? { path, version } : undefined;
}

/** Why the gate does not answer, if it does not. */
export async function gateFault(program: string, args: string[], env: Environment): Promise<string | undefined> {
  const { output, fault } = await launch(program, args, { ...env, PACE_PROBE: "1" }, probePayload(NOWHERE));
  return fault ?? (isProbeAnswer(output) ? undefined : "it gave no decision");
}

/** Runs a registered hook: `args` start with its entry. Gives the Node if that runs, and what is wrong if anything is. */
export async function probeGate(
  program: string | undefined,
  args: string[] | undefined,
  env: Environment,
): Promise<{ node?: FoundNode; problem?: Problem }> {
  if (!program) return {};
  const [found, fault] = await Promise.all([probeNode(program, env), args && gateFault(program, args, env)]);
  if (!found) return { problem: nodeMissing(program) };
  const path = args?.[0] ?? "";
  const node = { ...found, path: program };
  if (!fault) return { node };
  return { node, problem: { kind: "gate-silent", path, ...stated(GATE_SILENT, { path, why: fault }), cure: REPAIR } };
}

function launch(
  program: string,
  args: string[],
  env: Environment,
  input: string,
): Promise<{ output: string; fault?: string }> {
  return new Promise<{ output: string; fault?: string }>((resolve) => {
    const options = { env, cwd: NOWHERE, timeout: PATIENCE_MS, windowsHide: true };
    const child = execFile(program, args, options, (error, output, complaint) => {
      const cause = /^\w*Error\b.*/m.exec(complaint)?.[0] ?? `it ended with ${error?.signal ?? error?.code}`;
      resolve({ output, fault: error ? clip(cause, 200) : undefined });
    });
    // A program that ends without reading closes the pipe, and its exit tells more than that error does.
    child.stdin?.on("error", () => undefined).end(input);
  }).catch((error: unknown) => ({ output: "", fault: messageOf(error) }));
}

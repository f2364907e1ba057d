import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { viewOf } from "../../hook-bridge/actions/reading/view";
import { needsIn } from "../../hook-bridge/protocol/views/needs";
import { projectOf } from "../answers/person.js";

export const viewIn = (box) => viewOf(projectOf(box));
export const reasons = (box) => needsIn(viewIn(box)).map(({ reason }) => reason);
export const seen = (box, { id }) => viewIn(box).sessions.find((session) => session.id === id);

/** Resolves once a session asks something. */
export function asked(box) {
  const find = () => viewIn(box).sessions.flatMap(({ id, asks }) => asks.map((ask) => ({ session: id, ...ask })))[0];
  return vi.waitUntil(find, { timeout: 60_000, interval: 200 });
}

/** A real process that stands for the agent's. */
export function clientProcess() {
  const child = spawn("sleep", ["600"]);
  onTestFinished(() => void child.kill());
  return { env: { CLAUDE_PID: String(child.pid) }, kill: () => (child.kill("SIGKILL"), once(child, "exit")) };
}

export function vaultText({ vault }) {
  return readdirSync(vault, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"))
    .join("\n");
}

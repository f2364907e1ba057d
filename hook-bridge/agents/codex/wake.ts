// Runs in the background after a turn, and queues the person's answer as the session's next message.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Call } from "../../gate/call";
import { NODE_PROGRAM } from "../../runtime/machine";

const PATIENCE_MS = 30_000;

export async function wakeCodex(call: Call): Promise<void> {
  const news = await (await import("../../gate/turns/waiter")).waitForAnswer(call);
  if (news === undefined || call.id === undefined) return;
  // npm's `codex` on Windows is a batch file, which cannot take a message of several lines.
  const npmPackage = call.env.CODEX_MANAGED_PACKAGE_ROOT;
  const [program, ...args] = npmPackage ? [NODE_PROGRAM, join(npmPackage, "bin", "codex.js")] : ["codex"];
  const queue = ["queue", "--thread", call.id, "--message", news];
  try {
    execFileSync(program, [...args, ...queue], {
      env: call.env,
      stdio: "pipe",
      timeout: PATIENCE_MS,
      windowsHide: true,
    });
  } catch (error) {
    call.transitions.missWake(news);
    throw error;
  }
}

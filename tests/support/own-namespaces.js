// A client's daemon outlives the client, and listens at a fixed path in /tmp. So such a suite runs in a vitest of its own,
// inside namespaces that end with it and have their own /tmp.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { describe, expect, it } from "vitest";
import { describeWithClient } from "./real-client.js";
import { CHECKOUT } from "./sandbox.js";

const PATIENCE_MS = 900_000;

/** The checkout may itself lie in /tmp. The shell stays, as the first process, to reap the orphans. */
const SCRIPT = `
  mount -t tmpfs tmpfs /tmp && mkdir -p "$0" /tmp/home && mount --no-canonicalize --rbind . "$0" && cd "$0" && "$@"
  exit $?`;

export function itInOwnNamespaces(file, name, test) {
  if (process.env.PACE_TEST_OWN_NAMESPACES) return describe(name, () => it("runs", { timeout: PATIENCE_MS }, test));
  const run = async () => {
    const vitest = [process.execPath, "node_modules/vitest/vitest.mjs", "run", file, "-t", name];
    const namespaces = ["--pid", "--fork", "--kill-child", "--mount", "--mount-proc"];
    const env = { PATH: "/usr/bin:/bin", HOME: "/tmp/home", NO_COLOR: "1", PACE_TEST_OWN_NAMESPACES: "1" };
    const options = { cwd: CHECKOUT, env, timeout: PATIENCE_MS, killSignal: "SIGKILL" };
    const child = spawn("unshare", [...namespaces, "bash", "-c", SCRIPT, CHECKOUT, ...vitest], options);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    expect(status, stdout + stderr).toBe(0);
    expect(stdout).toMatch(/Tests +1 passed/);
  };
  describeWithClient(name, () => it("in namespaces of its own", { timeout: PATIENCE_MS }, run), ["unshare"]);
}

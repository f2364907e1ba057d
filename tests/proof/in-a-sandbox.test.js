// Under bubblewrap, as in Claude Code's sandbox: only the checkout and a temporary folder can be written.
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { describeUnless } from "../support/requirements.js";
import { put } from "../support/sandbox.js";
import { ADD, changed, nodeTests, SUM, ZERO } from "./project.js";

const BUBBLEWRAP = ["--ro-bind", "/", "/", "--dev", "/dev", "--unshare-pid", "--proc", "/proc", "--die-with-parent"];
const isMissing = spawnSync("bwrap", [...BUBBLEWRAP, "true"]).status !== 0;

describeUnless(isMissing && "bubblewrap does not run here", "proof in a sandbox", () => {
  it("is made there by pace verify and pace prove, and the hook records it and clears what a kill left", () => {
    const tests = (more) => ({ "test/math.test.js": nodeTests("../src/math.js", { ...ZERO, ...more }) });
    const { box, session, write, standing } = changed({
      checks: ['echo "$SANDBOX_RUNTIME" >> "$TMPDIR/runs"; node --test'],
      tasks: [{ "src/math.js": ADD.fixed, ...tests({ idle: "assert.equal(math.add(0, 0), 0);" }) }],
    });
    const temporary = join(box.root, "sandbox-tmp");
    mkdirSync(temporary);
    const bash = (command) => {
      const call = { tool_name: "Bash", tool_use_id: command, tool_input: { command } };
      expect(session.fire("PreToolUse", call).decision).toBe("allow");
      const writable = [box.repo, temporary].flatMap((folder) => ["--bind", folder, folder]);
      const env = { ...session.shellEnv, SANDBOX_RUNTIME: "1", TMPDIR: temporary };
      const args = [...BUBBLEWRAP, ...writable, "bash", "-c", command];
      const { stdout } = spawnSync("bwrap", args, { cwd: box.repo, env, encoding: "utf8" });
      return stdout + session.fire("PostToolUse", { ...call, tool_response: { stdout } }).context;
    };
    const copies = () => readdirSync(temporary).filter((name) => name.startsWith("pace-proof-"));

    expect(bash("pace verify")).toMatch(/Unproven[^]*Flag \(unproven\)/);
    box.configure({ proof: "on-request" });
    write(tests(SUM));
    bash("pace verify");
    expect(bash("pace prove")).toMatch(/Proven[^]*ready to file/);
    expect([standing().proof, copies()]).toEqual(["proven", []]);
    expect([box.read(join(temporary, "runs")), box.read(join(box.env.TMPDIR, "runs"))]).toEqual([
      expect.stringMatching(/^(1\n)+$/),
      undefined,
    ]);

    put(join(temporary, "pace-proof-0a1b2c3d-4e5f/shop/.env"), "SECRET=1\n");
    utimesSync(join(temporary, "pace-proof-0a1b2c3d-4e5f"), 1, 1);
    session.stop();
    expect(copies()).toEqual([]);
  });
});

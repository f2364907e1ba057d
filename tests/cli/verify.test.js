import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { isAlive } from "../support/processes.js";
import { CLI, Sandbox } from "../support/sandbox.js";

function built(plan) {
  const box = new Sandbox();
  const { session, id } = box.approved(plan);
  session.write("src/limiter.ts");
  session.pace(["task", "done", "T-001", "T-002"]);
  return { box, session, id };
}

describe("pace verify", () => {
  it("is what verifies: ticks do not, an edit undoes it, and a commit does not", () => {
    const { box, session } = built({ checks: ["echo checked"] });
    expect([box.phases(), session.pace(["close"]).status]).toEqual([["verifying"], 1]);
    expect(session.pace(["verify"])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^\S+ passed 1 check.\n`echo checked` passed\nchecked\n.* is ready to file/),
    });
    box.git(["add", "-A"]);
    box.git(["commit", "-qm", "Add the limiter"]);
    expect(box.phases()).toEqual(["verified"]);
    box.rewrite(join(box.repo, "src/limiter.ts"), () => "// by hand\n");
    expect([box.phases(), session.pace(["close"]).stderr]).toEqual([
      ["verifying"],
      expect.stringContaining("out of date"),
    ]);
  });

  it("runs nothing of a plan that is not approved", () => {
    const box = new Sandbox();
    const { session } = box.approved();
    box.rewrite("implementation_plan.md", (text) => text.replace("\ntrue\n", "\ntouch ran\n"));
    expect([session.pace(["verify"]).status, existsSync(join(box.repo, "ran"))]).toEqual([1, false]);
  });

  it("records a failing check that the person accepts as waived, never as passed", () => {
    const { box, session } = built({ checks: ["exit 3"] });
    expect(session.pace(["verify"])).toMatchObject({ status: 1, stdout: expect.stringContaining("failed (exit 3)") });
    expect(session.type("sign-off").reason).toContain("give a reason");
    session.type("sign-off It fails on main too");
    session.pace(["close"]);
    expect(box.read("walkthrough.md")).toMatch(/waived: It fails on main too[^]*`exit 3`: failed, waived/i);
    expect(box.read("walkthrough.md")).not.toMatch(/passed/i);
  });

  it("leaves a change without checks to the person's sign-off", () => {
    const { box, session } = built({ checks: [] });
    expect(session.pace(["verify"]).stdout).toContain("the person signs it off");
    expect(session.pace(["close"]).status).toBe(1);
    session.type("sign-off");
    expect(box.phases()).toEqual(["verified"]);
  });

  it.each([
    ["a time-out", ["--timeout", "1"], undefined],
    ["an interruption", [], "SIGINT"],
    ["being killed", [], "SIGKILL"],
  ])("fails on %s, and leaves no process", async (_, flags, signal) => {
    const { box, session } = built({ checks: ['sleep 300 & echo "pid $!" > "$TMPDIR/pid"; wait'] });
    const child = spawn(process.execPath, [CLI, "verify", ...flags], { cwd: box.repo, env: session.shellEnv });
    const closed = once(child, "close");
    const pid = await vi.waitFor(() => Number(/pid (\d+)/.exec(box.read(join(box.env.TMPDIR, "pid")))[1]), 20_000);
    if (signal) child.kill(signal);
    expect((await closed)[0]).not.toBe(0);
    await vi.waitFor(() => expect(isAlive(pid)).toBe(false), 20_000);
    expect(session.pace(["status"]).stdout).toContain("failed `sleep 300");
  });
});

describe("pace close", () => {
  it("archives the change and files its summary, tasks, files, drift and results, once", () => {
    const { box, session, id } = built({ scope: ["src/a.ts"] });
    session.pace(["verify"]);
    expect(session.pace(["close", "--summary", "Five tries a minute."]).stdout).toContain(`Closed ${id}`);
    const filed = ["task.md", "implementation_plan.md", "walkthrough.md"].map((name) => box.read(name));
    expect(filed[0]).toMatch(new RegExp(`<!-- ARCHIVE -->[^]*### ${id}[^]*<!-- VERIFIED -->`));
    expect(filed[1]).toMatch(new RegExp(`- \\[x\\] ${id}[^]*<!-- ARCHIVE -->[^]*### ${id}`));
    expect(filed[2]).toMatch(
      /Five tries a minute[^]*T-001 Add the limiter[^]*`src\/limiter.ts`[^]*`src\/limiter.ts`[^]*`true`: passed \(exit 0/,
    );
    expect(session.pace(["close"])).toMatchObject({ status: 0, stdout: `${id} is already filed.\n` });
    expect(box.read("walkthrough.md")).toBe(filed[2]);
    expect(session.write("src/limiter.ts").decision).toBe("deny");
  });
});

describe("pace abandon", () => {
  it("needs a reason, and skips the open tasks", () => {
    const box = new Sandbox();
    const { session, id } = box.approved();
    expect(session.pace(["abandon"]).status).toBe(2);
    session.pace(["task", "done", "T-001"]);
    session.pace(["abandon", "--reason", "The proxy does it"]);
    expect(box.read("task.md")).toMatch(/ARCHIVE[^]*\[x\] T-001.*\n- \[-\] T-002/);
    expect(box.read("implementation_plan.md")).toContain(`- [-] ${id}`);
    expect(box.read("walkthrough.md")).toContain("The proxy does it");
  });
});

describe("pace finding", () => {
  it("writes the index line and the detail together, and closing names it", () => {
    const { box, session, id } = built();
    session.pace(["finding", "--summary", "One for each timeout"], "Pool leaks\nSeen under load.");
    expect(box.read("findings.md")).toMatch(
      new RegExp(
        `- \\[ \\] Pool leaks — One for each timeout #finding \\[date:: [\\d-]+\\] \\[change:: ${id}\\][^]*### \\[[\\d-]+\\] Pool leaks\n\nSeen under load`,
      ),
    );
    session.pace(["verify"]);
    expect(session.pace(["close"]).stdout).toContain("Settle its open findings in findings.md: Pool leaks");
  });
});

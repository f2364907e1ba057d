import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { runHook } from "../../scripts/installed-hooks.mjs";
import { put, Sandbox } from "../support/sandbox.js";

describe("the gate", () => {
  it("denies code without a plan, showing the format once, and writes nothing in the repository", () => {
    const box = new Sandbox();
    const session = box.session();
    const [first, second] = [session.write("src/new.ts"), session.write("src/new.ts")];
    expect([first.decision, second.decision]).toEqual(["deny", "deny"]);
    expect(first.reason).toContain(`'${join(box.bridge, "bin", "pace")}' new <<'PACE_PLAN'`);
    expect(first.reason.length).toBeLessThan(1200);
    expect(second.reason).not.toContain("PACE_PLAN");
    expect(second.reason.length).toBeLessThan(700);
    expect(box.git(["status", "--porcelain", "--ignored"])).toBe("");
  });

  it("says where to approve a waiting plan, and gives the person a link", () => {
    const box = new Sandbox();
    const { session, id } = box.planned();
    const denial = session.edit("src/a.ts", "1", "2");
    expect(denial).toMatchObject({
      decision: "deny",
      reason: expect.stringContaining(`in Obsidian or with /pace approve ${id}`),
    });
    expect(denial.message).toContain(`obsidian://pace-control?vault=W%C3%B6lle&project=shop&change=${id}`);
    expect(box.status()).toMatchObject({ project: "shop", gate: "closed", changes: [{ id, phase: "pending" }] });
  });

  it("lets code through in silence once the plan is approved", () => {
    const { session } = new Sandbox().approved();
    expect(session.write("src/new.ts")).toMatchObject({ silent: true, after: { silent: true } });
  });

  it("covers every file tool", () => {
    const session = new Sandbox().session();
    const [file_path, edit] = [join(session.cwd, "src/a.ts"), { old_string: "1", new_string: "2" }];
    const calls = [
      ["Edit", { file_path, ...edit }],
      ["MultiEdit", { file_path, edits: [edit] }],
      ["NotebookEdit", { notebook_path: join(session.cwd, "a.ipynb"), new_source: "x" }],
    ];
    expect(calls.map(([tool, input]) => session.tool(tool, input).decision)).toEqual(["deny", "deny", "deny"]);
  });

  it("leaves prose, ignored, ungated and outside files free, and takes all else for code", () => {
    const box = new Sandbox({ settings: { ungated: ["scratch/**"] } });
    put(join(box.repo, ".gitignore"), "build/\n");
    const session = box.session();
    const free = [
      "README.md",
      "docs/spec.md",
      "docs/task.md",
      "notes.TXT",
      "build/a.js",
      "scratch/a.ts",
      "../other/a.ts",
    ];
    const code = [
      "Dockerfile",
      "package.json",
      "requirements.txt",
      "CMakeLists.txt",
      "a.CSS",
      ".gitignore",
      "hooks/pace/hook.cjs",
    ];
    expect([...free, ...code].filter((file) => session.write(file).decision === "deny")).toEqual(code);
  });

  it("keeps an approval through ticks and CRLF, and ends it when a task is added", () => {
    const box = new Sandbox();
    const { session } = box.approved();
    expect(session.edit(box.artifact("task.md"), "[ ] T-001", "[x] T-001").decision).toBe("allow");
    for (const name of ["task.md", "implementation_plan.md"])
      box.rewrite(name, (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`);
    expect(session.write("src/new.ts").decision).toBe("pass");
    session.edit(box.artifact("task.md"), "- [ ] T-002", "- [ ] T-003 Drop the table\r\n- [ ] T-002");
    expect(session.write("src/new.ts")).toMatchObject({
      decision: "deny",
      reason: expect.stringContaining("has changed since"),
    });
    expect(box.phases()).toEqual(["stale"]);
  });

  it("holds a change whose open tasks are all blocked, or whose index line is paused", () => {
    const box = new Sandbox();
    const { session } = box.approved();
    session.pace(["task", "block", "T-001", "T-002", "--reason", "No key for the service"]);
    expect(session.write("src/new.ts").reason).toContain("every open task is blocked");
    session.pace(["task", "start", "T-001"]);
    expect(session.write("src/new.ts").decision).toBe("pass");
    box.rewrite("implementation_plan.md", (text) => text.replace("- [/]", "- [!]"));
    expect(session.write("src/new.ts").reason).toContain("on hold");
  });

  it("allows only a change's own files once its tasks are done", () => {
    const { session } = new Sandbox().approved({ scope: ["src/a.ts"] });
    session.write("lib/touched.ts");
    session.pace(["task", "done", "T-001~T-002"]);
    expect(["src/a.ts", "lib/touched.ts", "src/b.ts"].map((file) => session.write(file).decision)).toEqual([
      "pass",
      "pass",
      "deny",
    ]);
  });

  it("mentions drift once, and denies it under a strict scope", () => {
    const box = new Sandbox();
    const { session } = box.approved();
    expect(session.write("lib/x.ts").after.context).toContain("lib/x.ts: outside the plan's scope");
    expect(session.write("lib/x.ts").after.silent).toBe(true);
    box.configure({ scope: "strict" });
    expect(["lib/x.ts", "src/x.ts"].map((file) => session.write(file).decision)).toEqual(["deny", "pass"]);
  });

  it("judges each session by its own change", () => {
    const box = new Sandbox();
    box.approved({ scope: ["src/a.ts"] });
    expect(box.planned({ title: "Another" }).session.write("src/a.ts").decision).toBe("deny");
    const newcomer = box.session();
    expect(newcomer.write("src/b.ts").reason).toContain("task start T-001");
    expect(["src/a.ts", "src/b.ts"].map((file) => newcomer.write(file).decision)).toEqual(["pass", "pass"]);
  });

  it("takes a change that was typed by hand", () => {
    const box = new Sandbox();
    const session = box.session();
    session.start();
    session.edit(
      box.artifact("task.md"),
      "## Live\n",
      "## Live\n\n### CHG-20260105-01: By hand\n\n* [ ] T-001 Type it\n",
    );
    expect(session.write("src/a.ts").reason).toContain("/pace approve CHG-20260105-01");
    session.type("approve");
    expect(session.write("src/a.ts").decision).toBe("pass");
  });

  it("points to ExitPlanMode in plan mode", () => {
    const session = new Sandbox().session({ fields: { permission_mode: "plan" } });
    expect(session.write("src/a.ts").reason).toContain("call ExitPlanMode");
  });

  it("works without a vault, with the artifacts in the repository", () => {
    const box = new Sandbox({ vault: false });
    const { session } = box.planned();
    expect(session.write("src/a.ts").decision).toBe("deny");
    session.type("approve");
    expect(session.write("src/a.ts").decision).toBe("pass");
    expect(box.status().artifacts).toBe(box.repo);
    expect([existsSync(join(box.repo, ".pace")), existsSync(join(box.store, "projects.json"))]).toEqual([false, true]);
  });

  it("denies a call that it cannot read", () => {
    const box = new Sandbox();
    const as = { hook_event_name: "PreToolUse", tool_name: "Write" };
    for (const input of ["", "null", '{"hook_event_name":', JSON.stringify({ ...as, tool_input: { file_path: 7 } })]) {
      expect(runHook(input, { env: box.env, cwd: box.repo, as })).toMatchObject({
        decision: "deny",
        reason: expect.stringContaining("pace doctor"),
      });
    }
  });
});

describe("a teammate", () => {
  it("gets a hint for a denial where the client names its team, and the guards as they are", () => {
    const box = new Sandbox();
    const session = box.session({ env: { CLAUDE_CODE_TEAM_NAME: "red" } });
    expect(session.write("src/a.ts")).toMatchObject({
      decision: "pass",
      context: expect.stringContaining("No plan is approved"),
    });
    expect(session.write(join(box.store, "settings.json")).decision).toBe("deny");
  });

  it("in a process of its own works under the lead's change, and is never held at Stop", () => {
    const box = new Sandbox();
    const lead = box.planned({ scope: [] }).session;
    const teammate = box.session({ attended: false, fields: { agent_type: "coder" } });
    expect(teammate.write("src/a.ts").decision).toBe("deny");
    lead.type("approve");
    expect([teammate.write("src/a.ts").decision, teammate.stop().decision]).toEqual(["pass", "pass"]);
  });
});

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { registeredHooks, runHook } from "../../scripts/installed-hooks.mjs";
import { put, Sandbox } from "../support/sandbox.js";
import { describeSamples } from "../support/samples.js";

describe("PostToolUse", () => {
  it("reminds once of what code cannot do for an artifact", () => {
    const box = new Sandbox();
    const { session } = box.planned();
    const edit = (from, to) => session.edit(box.artifact("findings.md"), from, to).after;
    expect(edit("## Index\n", "## Index\n- [ ] Slow query #finding\n").context).toContain(
      '"Slow query" has no detail section',
    );
    expect(edit("Slow query", "Very slow query").silent).toBe(true);
    expect(edit("[ ] Very", "[-] Very").context).toContain("rejected without a real reason");
    expect(session.edit(box.artifact("task.md"), "T-002 ", "").after.context).toContain("This task has no ID");
  });

  it("gives one hint when the todo list drifts from task.md", () => {
    const { session } = new Sandbox().approved();
    const list = (length) => session.tool("TodoWrite", { todos: Array(length).fill({ status: "pending" }) }).after;
    expect([list(3).silent, list(9).context, list(9).silent]).toEqual([
      true,
      expect.stringContaining("drifted from task.md"),
      true,
    ]);
  });
});

describe("ConfigChange", () => {
  it("blocks a change that switches our hooks off, and names the supported ways", () => {
    const box = new Sandbox();
    const change = (source, file_path, text) => {
      put(file_path, text);
      return runHook(box.session().payload("ConfigChange", { source, file_path }), { env: installed, cwd: box.repo });
    };
    // The running client keeps the hooks that it started with.
    const installed = { ...box.env, CLAUDE_CONFIG_DIR: join(box.root, "loaded") };
    const [user, local] = [join(box.config, "settings.json"), join(box.repo, ".claude", "settings.local.json")];
    put(join(installed.CLAUDE_CONFIG_DIR, "settings.json"), box.read(user));

    expect(change("local_settings", local, '{"model":"opus"}').silent).toBe(true);
    expect(change("user_settings", user, box.read(user).replace("{", '{"model":"opus",')).silent).toBe(true);
    expect(change("local_settings", local, '{"disableAllHooks":true}')).toMatchObject({
      decision: "block",
      message: expect.stringContaining("/pace pause"),
    });
    expect(change("user_settings", user, "{}").decision).toBe("block");
  });
});

describe("the end of a session", () => {
  it("logs an API error", () => {
    const { session } = new Sandbox().planned();
    expect(session.fire("StopFailure", { error: "rate_limit" }).silent).toBe(true);
    expect(session.pace(["log"]).stdout).toContain("error  shop  The API failed (rate_limit)");
  });

  it("keeps the binding for a resumed session, and files a verified change", () => {
    const box = new Sandbox();
    const { session, id } = box.approved({ scope: [] });
    session.fire("SessionEnd", { reason: "other" });
    session.start("resume");
    expect(session.write("src/a.ts").decision).toBe("pass");
    session.bash("pace task done T-001 T-002 && pace verify");
    session.fire("SessionEnd", { reason: "other" });
    expect([box.phases(), box.read("walkthrough.md")]).toEqual([[], expect.stringContaining(id)]);
  });
});

describe("the log", () => {
  it("rotates at 1 MB", () => {
    const box = new Sandbox();
    const log = join(box.data, "pace-hooks.log");
    put(log, "x".repeat(1024 * 1024 - 10));
    box.session().write("src/a.ts");
    expect([statSync(log).size < 2000, statSync(`${log}.1`).size]).toEqual([true, 1024 * 1024 - 10]);
    expect(box.cli(["log"]).stdout).toContain("denial  shop  PACE: src/a.ts is code");
  });
});

describe("what we do not know", () => {
  it("is ignored: events, tools and fields", () => {
    const box = new Sandbox();
    const session = box.session({ fields: { novelty: { deep: [1] } } });
    const as = { hook_event_name: "Stop" };
    for (const payload of [session.payload("Teleport"), session.payload("PreToolUse", { tool_name: "Paint" })]) {
      expect(runHook(payload, { env: box.env, cwd: box.repo, as }).silent).toBe(true);
    }
    expect(session.write("src/a.ts").reason).toContain("No plan is approved");
  });
});

describeSamples("Claude Code's events", "claude-code/payloads", (folder) => {
  it("are all read without an error", () => {
    const box = new Sandbox();
    const { session } = box.approved(undefined, { attended: true });
    const payloads = readdirSync(folder)
      .flatMap((name) => JSON.parse(readFileSync(join(folder, name), "utf8")))
      .filter((payload) => registeredHooks(box.config, payload).length > 0);
    const registered = Object.keys(JSON.parse(box.read(join(box.config, "settings.json"))).hooks);
    // Captured sessions need not hold an interruption or a skill's command. Ours do.
    expect(
      new Set(["Interrupt", "PreSkillShellCommand", ...payloads.map(({ hook_event_name }) => hook_event_name)]),
    ).toEqual(new Set(registered));
    for (const payload of payloads) {
      // With nobody at it, the plan dialog's hook does not wait.
      const reply = session.fire(
        "",
        { ...payload, session_id: session.id, cwd: box.repo },
        { CLAUDE_CODE_SESSION_ATTENDED: "0" },
      );
      expect(JSON.stringify(reply)).not.toContain("pace doctor");
    }
    const errors = box
      .cli(["log"])
      .stdout.split("\n")
      .filter((line) => line.includes("  error  "));
    expect(errors).toEqual([expect.stringContaining("The API failed")]);
  });
});

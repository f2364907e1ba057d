import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { planText, put, Sandbox } from "../support/sandbox.js";

describe("activation", () => {
  const today = new Date().toISOString().slice(0, 10);

  it.each([
    ["a marker file", { ".pace-enabled": "" }],
    ["a dated plan", { [`docs/superpowers/plans/${today}-x.md`]: "# Plan" }],
    ["artifacts", { "task.md": "# Tasks\n<!-- ARCHIVE -->\n" }],
    ["a third source file", { "a/one.py": "", "b/c/two.GO": "" }],
  ])("comes on with %s", (_, files) => {
    expect(new Sandbox({ files }).session().write("main.rs").decision).toBe("deny");
  });

  it("gives one hint below three source files, and creates nothing", () => {
    const files = { "one.py": "", "task.md": "# Chores\n- [ ] Shop\n", "node_modules/x/a.js": "", ".venv/b.py": "" };
    const box = new Sandbox({ files });
    const session = box.session();
    expect(session.start().silent).toBe(true);
    expect(session.write("two.py")).toMatchObject({
      decision: "pass",
      context: expect.stringContaining("third source file"),
    });
    expect([session.write("two.py").silent, session.stop().silent]).toEqual([true, true]);
    expect(readdirSync(box.vault)).toEqual([".obsidian"]);
  });

  it("only hints under opt-in, until the person enables it", () => {
    const session = new Sandbox({ settings: { activation: "opt-in" } }).session();
    expect(session.write("src/d.ts")).toMatchObject({
      decision: "pass",
      context: expect.stringContaining("/pace enable"),
    });
    session.type("enable");
    expect(session.write("src/d.ts").decision).toBe("deny");
  });

  it("is off and silent with .pace/disabled, whatever else is there", () => {
    const box = new Sandbox();
    const { session } = box.planned();
    put(join(box.repo, ".pace", "disabled"), "");
    expect([session.start().silent, session.write("src/a.ts").silent, session.stop().silent]).toEqual([
      true,
      true,
      true,
    ]);
    expect(session.pace(["new"], planText()).status).toBe(1);
    expect(box.status().gate).toBe("off");
  });

  it("never comes on by itself in the home folder or the vault", () => {
    const box = new Sandbox();
    for (const cwd of [box.home, box.vault]) {
      const session = box.session({ cwd });
      expect(["a.js", "b.js", "c.js", "d.js"].map((file) => session.write(file).silent)).toEqual([
        true,
        true,
        true,
        true,
      ]);
    }
  });
});

import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";

describe("/pace", () => {
  it("approves the session's own plan, and asks which when that is unclear", () => {
    const box = new Sandbox();
    const [one, other] = [box.planned(), box.planned({ title: "Another" })];
    expect(box.session().type("approve").reason).toContain(
      `Name the change: ${other.id} (pending), ${one.id} (pending)`,
    );
    expect(one.session.type("approve").message).toContain(
      `Approved ${one.id} "Rate-limit the login route" (2 tasks; checks: true)`,
    );
    expect(box.phases()).toEqual(["pending", "executing"]);
    expect(box.read("task.md").match(/<!-- APPROVED -->/g)).toHaveLength(1);
  });

  it("pauses one project's gate, until it is resumed or the time is up", () => {
    const box = new Sandbox();
    const session = box.session();
    expect(session.type("pause soon").reason).toContain("minutes or hours");
    session.type("pause 2h");
    expect(session.write("src/a.ts").decision).toBe("pass");
    expect(box.session({ cwd: box.repository("other") }).write("src/a.ts").decision).toBe("deny");
    session.type("resume");
    expect(session.write("src/a.ts").decision).toBe("deny");

    session.type("pause");
    const registry = join(box.store, "projects.json");
    const until = /"pausedUntil": (\d+)/.exec(box.read(registry))[1];
    expect(Math.round((until - Date.now()) / 600_000)).toBe(3);
    box.rewrite(registry, (text) => text.replace(until, Date.now() - 1));
    expect(session.write("src/a.ts").decision).toBe("deny");
  });

  it("switches a project off and on", () => {
    const session = new Sandbox().session();
    session.type("disable");
    expect([session.write("src/a.ts").silent, session.type("status").message]).toEqual([
      true,
      expect.stringContaining("PACE is off"),
    ]);
    session.type("Enable");
    expect(session.write("src/a.ts").decision).toBe("deny");
  });

  it("explains a word that it does not know, and ignores other commands", () => {
    const session = new Sandbox().session();
    expect(session.type("aprove")).toMatchObject({
      decision: "block",
      reason: expect.stringContaining("Use /pace approve"),
    });
    expect(session.fire("UserPromptExpansion", { command_name: "review", command_args: "approve" }).silent).toBe(true);
  });
});

describe('approval: "marker"', () => {
  it("lets a marker or a started task approve its own change, and no other", () => {
    const box = new Sandbox({ settings: { approval: "marker" } });
    const [started, marked, neither] = ["One", "Two", "Three"].map((title) =>
      box.planned({ title }, { attended: false }),
    );
    started.session.pace(["task", "start", "T-001"]);
    expect(marked.session.edit(box.artifact("task.md"), "- [ ] T-003", "<!-- APPROVED -->\n- [ ] T-003").decision).toBe(
      "allow",
    );
    marked.session.edit(box.artifact("implementation_plan.md"), `[ ] ${marked.id}`, `[/] ${marked.id}`);
    expect([started, marked, neither].map(({ session }) => session.write("src/a.ts").decision)).toEqual([
      "pass",
      "pass",
      "deny",
    ]);
  });
});

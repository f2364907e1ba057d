import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";

describe("a change that was approved in a worktree", () => {
  it("is joined there by a write, and elsewhere only on purpose", () => {
    const box = new Sandbox();
    const cwd = join(box.root, "topic");
    box.git(["worktree", "add", "-q", cwd]);
    const { id } = box.approved({}, { cwd });

    const unrelated = box.session();
    expect(unrelated.start().context).toContain("the gate is closed");
    const { decision, reason } = unrelated.write("src/a.ts");
    expect(decision).toBe("deny");
    expect(reason).toMatch(new RegExp(`${id}.*belongs to .*topic.*Submit one with .pace new`));
    expect(reason + unrelated.start().context + unrelated.pace(["status"]).stdout).not.toContain("task start");
    expect(box.session({ cwd }).write("src/a.ts").decision).toBe("pass");

    expect(unrelated.pace(["task", "start", "T-002"]).status).toBe(1);
    expect(unrelated.pace(["task", "start", "T-002", "--change", id]).status).toBe(0);
    expect(box.session().write("src/b.ts").decision).toBe("pass");
  });

  it("is not ticked by a slip in another worktree, and that session keeps its own change", () => {
    const box = new Sandbox();
    const cwd = join(box.root, "topic");
    box.git(["worktree", "add", "-q", cwd]);
    const [theirs, ours] = [box.approved({ title: "Theirs" }, { cwd }), box.approved({ title: "Ours" })];
    const tasks = box.read("task.md");
    for (const [session, task, { id }] of [
      [ours.session, "T-002", theirs],
      [theirs.session, "T-003", ours],
      [box.session({ cwd }), "T-003", ours],
    ]) {
      expect(session.pace(["task", "done", task])).toMatchObject({
        status: 1,
        stderr: expect.stringContaining(`${task} is a task of ${id}`),
      });
    }
    expect([box.read("task.md"), ours.session.pace(["show"]).stdout]).toEqual([tasks, expect.stringContaining("Ours")]);
    expect(box.status().changes.map(({ branch }) => branch)).toEqual(["main", "topic"]);
  });
});

describe("a denial", () => {
  it("offers a fresh worktree the plan that nobody has begun, until somebody has", () => {
    const box = new Sandbox();
    const { session } = box.approved();
    const cwd = join(box.root, "topic");
    box.git(["worktree", "add", "-q", cwd]);
    expect(box.session({ cwd }).write("src/a.ts").reason).toContain("task start T-001");
    session.write("src/b.ts");
    expect(box.session({ cwd }).write("src/a.ts").reason).not.toContain("task start");
  });

  it("says which repository it is about, if that is not the session's", () => {
    const box = new Sandbox();
    const { session } = box.approved();
    const blog = box.repository("Prøjects/blog");
    expect(session.write(join(blog, "src/a.ts")).reason).toContain(`It is in ${blog}, not where this session works`);
  });
});

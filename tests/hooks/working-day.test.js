import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { planText, put, Sandbox } from "../support/sandbox.js";

const finish = (session) => session.pace(["task", "done", "T-001", "T-002"]);

describe("a command without an ID", () => {
  it("does not approve another session's plan when the person approves twice", () => {
    const box = new Sandbox();
    const { session } = box.approved();
    const other = box.planned({ title: "Unread" });
    expect(session.type("approve").reason).toContain(`${other.id} (pending)`);
    expect(box.phases()).toEqual(["pending", "executing"]);
  });

  it("does not reach another session's change once its own is filed", () => {
    const box = new Sandbox();
    const { session, id } = box.approved();
    box.approved({ title: "Theirs" });
    box.cli(["abandon", id, "--reason", "Not needed"]);
    expect(session.pace(["revise"], planText()).stderr).toContain(`${id} is not a live change`);
    expect(session.pace(["verify"]).stderr).toContain(`${id} is closed, and its checks do not run again`);
    expect(box.status().changes).toMatchObject([{ title: "Theirs", phase: "executing" }]);
  });
});

describe("a new session", () => {
  it("is told how to join a change whose checks still fail", () => {
    const box = new Sandbox();
    const { session } = box.approved({ checks: ["false"] });
    finish(session);
    session.pace(["verify"]);
    const cleared = box.session();
    for (const text of [cleared.start("clear").context, cleared.write("src/a.ts").reason])
      expect(text).toContain(
        "its checks failed when they last ran: to write more of its code, run `pace task start T-002`",
      );
    cleared.pace(["task", "start", "T-002"]);
    expect(cleared.write("src/a.ts").decision).toBe("pass");
  });
});

describe("Stop, after a turn that had none", () => {
  it.each([
    ["the person broke it off", "pass", undefined, "Wait. Explain what you did."],
    ["a background task reports", "block", undefined, "<task-notification>\n"],
    ["the API failed", "block", "StopFailure", "Go on."],
  ])("where %s: %s", (_, decision, event, prompt) => {
    const { session } = new Sandbox().approved();
    session.write("src/a.ts");
    if (event) session.fire(event);
    session.fire("UserPromptSubmit", { prompt });
    expect(session.stop().decision).toBe(decision);
  });
});

describe("the waiter", () => {
  it.each([[["abandon", "--reason", "Dropped"]], [["task", "start", "T-002"]]])(
    "does not wake a session for its own pace %j",
    async (command) => {
      const box = new Sandbox();
      const { session } = box.approved({ checks: [] });
      finish(session);
      const { reply } = session.launch("Stop");
      const journal = join(box.store, "sessions", `${session.id}.jsonl`);
      await vi.waitFor(() => expect(box.read(journal)).toContain('"waiter"'), 20_000);
      session.pace(command);
      expect((await reply).silent).toBe(true);
    },
  );
});

describe("closing", () => {
  it("is left to a session that is still at work on the change when another ends", () => {
    const box = new Sandbox();
    const { session, id } = box.approved();
    const other = box.session();
    other.type(`approve ${id}`);
    session.fire("UserPromptSubmit", { prompt: "Go on" });
    finish(session);
    session.pace(["verify"]);
    other.fire("SessionEnd");
    expect(box.phases()).toEqual(["verified"]);
    session.fire("SessionEnd");
    expect(session.pace(["close", "--summary", "Late"]).stdout).toContain("This summary was not recorded");
  });

  it("names the cure for an index line that was ticked by hand", () => {
    const box = new Sandbox();
    const { session } = box.approved();
    box.rewrite("implementation_plan.md", (text) => text.replace("- [/]", "- [x]"));
    expect(session.pace(["close"]).stderr).toContain("Set it back to [/]");
    expect(session.edit(box.artifact("implementation_plan.md"), "- [x]", "- [/]").decision).toBe("allow");
  });
});

describe("evidence", () => {
  it("of a failure outranks an earlier sign-off", () => {
    const box = new Sandbox();
    const { session } = box.approved({ checks: ["false"] });
    finish(session);
    session.type("sign-off");
    expect(box.phases()).toEqual(["verified"]);
    session.pace(["verify"]);
    expect(box.phases()).toEqual(["verifying"]);
  });

  it("never holds for source that the checks rewrite anew on every run", () => {
    const box = new Sandbox();
    put(join(box.repo, "check.sh"), "echo // built >> src/b.ts\n");
    const { session } = box.approved({ checks: ["sh check.sh"] });
    session.bash("sh check.sh");
    finish(session);
    const phases = [1, 2, 3].flatMap(() => session.pace(["verify"]) && box.phases());
    expect(phases).toEqual(["verifying", "verifying", "verifying"]);
  });

  it.each([
    [false, "verifying"],
    [true, "verified"],
  ])("after an edit, with a second run %s, is %s once the worktree is gone", (again, phase) => {
    const box = new Sandbox();
    const cwd = join(box.root, "tree");
    box.git(["worktree", "add", "-qb", "tree", cwd]);
    const { session } = box.approved(undefined, { cwd });
    session.write("src/a.ts", "// checked");
    finish(session);
    session.pace(["verify"]);
    session.write("src/a.ts", "// later");
    if (again) session.pace(["verify"]);
    box.git(["worktree", "remove", "--force", cwd]);
    expect(box.phases()).toEqual([phase]);
  });
});

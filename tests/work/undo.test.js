import { chmodSync, lstatSync, symlinkSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { atWork, script, verified, workingFiles } from "./work.js";

function threeTasks() {
  const work = atWork();
  work.session.edit("src/a.js", "a1", "ONE");
  work.session.bash("rm src/b.js && pace task done T-001");
  work.session.edit("src/a.js", "a5", "TWO");
  work.session.bash("echo new > src/new.js && pace task done T-002");
  work.session.bash(`${script("chmod +x src/c.js")} && pace task done T-003 && pace verify`);
  return work;
}

describe("/pace undo", () => {
  it("takes back one task, keeps the others and the person's edit, reopens the task and tells the agent", () => {
    const { session, save, text, state, diff } = threeTasks();
    save("src/a.js", text("src/a.js").replace("a8", "MINE"));
    const reply = session.type("undo T-001");
    expect(reply.message).toContain("src/a.js (changed), src/b.js (restored)");
    expect(reply.context).toContain("Open again: T-001");
    expect([text("src/a.js"), text("src/b.js")]).toEqual(["a1\na2\na3\na4\nTWO\na6\na7\nMINE\n", "b\n"]);
    expect(state()).toMatchObject({ phase: "executing", tasks: [{ status: " " }, { status: "x" }, { status: "x" }] });
    expect(diff().map(({ path, tasks }) => `${path} ${tasks}`)).toEqual([
      "src/a.js T-002",
      "src/c.js T-003",
      "src/new.js T-002",
    ]);
    expect(diff("--task", "T-001")).toEqual([]);
    expect(session.type("undo T-001").reason).toContain("nothing to undo");
  });

  it("changes nothing on a conflict, and names the file", () => {
    const { box, session, save } = threeTasks();
    save("src/new.js", "new\nand the person's\n");
    const before = workingFiles(box.repo);
    expect(session.type("undo all").reason).toMatch(/Nothing was changed.*src\/new\.js/);
    expect(workingFiles(box.repo)).toEqual(before);
  });

  it("is taken back by /pace redo, one undo at a time, with the boxes and the pass", () => {
    const { box, session, state } = threeTasks();
    const done = workingFiles(box.repo);
    session.type("undo T-002");
    const between = workingFiles(box.repo);
    session.type("undo all");
    expect(box.git(["status", "--porcelain"])).toBe("");
    session.type("redo");
    expect(workingFiles(box.repo)).toEqual(between);
    session.type("redo");
    expect([workingFiles(box.repo), state().phase]).toEqual([done, "verified"]);
    expect(session.type("redo").reason).toContain("nothing to redo");
  });

  it("redoes each file that it can, says where the other is kept, and redoes that once it is free", () => {
    const { box, session, save, text, state } = threeTasks();
    const done = workingFiles(box.repo);
    session.type("undo T-002");
    session.type("undo T-001");
    const undone = text("src/a.js");
    save("src/a.js", undone.replace("a1", "MINE"));
    const { message } = session.type("redo");
    expect(message).toMatch(/Files: src\/b\.js \(removed\)\. Not brought back.*: src\/a\.js\./);
    expect(box.read(/src\/a\.js → (.*)\.$/.exec(message)[1])).toContain("ONE");
    expect(state().tasks[0].status).toBe(" ");
    expect(session.type("redo").message).toContain("src/new.js (restored)");
    expect(session.type("redo").reason).toContain("Not brought back");
    save("src/a.js", text("src/a.js").replace("MINE", "a1"));
    session.type("redo");
    expect([workingFiles(box.repo), state().phase]).toEqual([done, "verified"]);
  });

  it("takes a task back with the rework of its lines after a review, and leaves other rework and the next line", () => {
    const { session, save, text, state } = threeTasks();
    session.type("changes Name them better.");
    session.edit("src/a.js", "ONE", "FIRST");
    session.edit("src/a.js", "TWO", "SECOND");
    save("src/a.js", text("src/a.js").replace("a2", "MINE"));
    session.type("undo T-001");
    expect(text("src/a.js")).toBe("a1\nMINE\na3\na4\nSECOND\na6\na7\na8\n");
    expect(state().tasks.map(({ status }) => status)).toEqual([" ", "x", "x"]);
  });

  it("reopens a closed change for one task, and leaves one closed that is undone whole", () => {
    const { box, session, id, state } = threeTasks();
    session.pace(["close"]);
    session.type("undo all");
    expect([box.phases(), box.git(["status", "--porcelain"])]).toEqual([[], ""]);
    session.type("redo");
    session.type("undo T-002");
    expect(state()).toMatchObject({ id, phase: "executing" });
    expect(session.write("src/new.js").decision).toBe("pass");
  });

  it("restores links, permissions and bytes that are no text", () => {
    const work = atWork();
    const { box, session, path, save } = work;
    symlinkSync("b.js", path("src/link.js"));
    save("src/private.js", Buffer.from([0xff, 0xfe, 0, 10]));
    chmodSync(path("src/private.js"), 0o600);
    save("src/b.js", "unsaved in git\n");
    chmodSync(path("src/b.js"), 0o640);
    const before = workingFiles(box.repo);
    session.bash(
      script(
        "rm src/private.js src/link.js src/c.js; echo plain > src/link.js; mkdir src/c.js; echo in > src/c.js/index.js; echo more >> src/b.js; chmod 666 src/b.js",
      ),
    );
    session.type("undo all");
    expect([workingFiles(box.repo), lstatSync(path("src/link.js")).isSymbolicLink()]).toEqual([before, true]);
  });

  it("works on the main checkout once the worktree is merged and removed", () => {
    const work = atWork();
    const folder = `${work.box.root}/second`;
    work.box.git(["worktree", "add", "-q", folder]);
    work.box.session({ id: work.session.id, cwd: folder }).write("src/b.js", "new\n");
    work.box.git(["commit", "-qam", "Work"], folder);
    for (const args of [
      ["merge", "-q", "second"],
      ["worktree", "remove", folder],
    ])
      work.box.git(args);
    work.session.type("undo");
    expect(work.text("src/b.js")).toBe("b\n");
  });

  it("is not for the model: there is no such pace command", () => {
    const { session, text } = verified();
    expect([session.pace(["undo"]).status, text("src/a.js")]).toEqual([2, expect.stringContaining("A1")]);
  });
});

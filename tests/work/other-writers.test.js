import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { atWork, FILES, PLAN, script, verified, workingFiles } from "./work.js";

describe("a pass", () => {
  it("stays ended by the person's edit when another change then writes the same file", () => {
    const work = verified();
    const other = work.box.approved({ ...PLAN, scope: ["lib/**"] }).session;
    work.save("lib/d.js", "BROKEN\nd\n");
    other.edit("lib/d.js", "d\n", "theirs\n");
    expect(work.state().phase).toBe("verifying");
  });

  it("ends when the person saves the agent's file during one run after another", () => {
    const work = verified({ plan: { checks: ["echo $$ >> src/a.js"] } });
    work.session.pace(["verify"]);
    expect(work.state().phase).toBe("verifying");
  });

  it("does not take generated data in scope for a report, because it changed during one run", () => {
    const work = atWork({ plan: { checks: ["sh check.sh && echo formatted > src/data.json"] } });
    work.session.bash(`${script("echo raw > src/data.json")} && pace task done T-001~T-003`);
    work.session.bash("pace verify");
    expect(work.state().phase).toBe("verified");
    work.session.bash(script("echo BROKEN > src/data.json"));
    expect(work.state().phase).toBe("verifying");
  });

  it("holds with the artifacts in the repository and everything in scope, through one long chain", () => {
    const { session } = atWork({ box: new Sandbox({ vault: false, files: FILES }), plan: { scope: ["**"] } });
    const { stdout, after } = session.bash(
      `${script("echo own >> src/b.js")} && pace task done T-001~T-003 && pace verify && git add -A && git commit -qm Work && pace close`,
    );
    expect([stdout, after.silent]).toEqual([expect.stringContaining("Closed"), true]);
    expect(session.pace(["diff"]).stdout.match(/^diff.*/gm)).toEqual(["diff --git a/src/b.js b/src/b.js"]);
  });
});

describe("a call that the person refused", () => {
  it("does not hide another session's write to the file that it named", () => {
    const a = atWork();
    const b = atWork({ box: a.box });
    b.session.fire("PreToolUse", { tool_name: "Write", tool_input: { file_path: a.path("src/b.js"), content: "" } });
    const calls = join(a.box.data, "work", "calls");
    for (const name of readdirSync(calls)) {
      a.box.rewrite(join(calls, name), (text) => text.replace(/("at": ?)(\d+)/, (_, key, at) => key + (at - 60_000)));
    }
    a.session.bash(script("echo own >> src/b.js"));
    expect([a.diff(), b.diff()]).toMatchObject([[{ path: "src/b.js" }], []]);
  });
});

describe("a turn that the person breaks off", () => {
  it.each([
    ["has the writes of the command that was running", "stop", () => {}, ["src/b.js"]],
    ["takes nothing for the work of a command that is refused", "permission_denied", () => {}, []],
    ["nor of one refused in an earlier turn", "stop", (session) => session.fire("UserPromptSubmit"), []],
  ])("%s", (_, reason, goOn, files) => {
    const { session, save, diff } = atWork();
    session.fire("UserPromptSubmit", { prompt: "Generate it." });
    session.fire("PreToolUse", { tool_name: "Bash", tool_input: { command: "node generate.js" } });
    goOn(session);
    save("src/b.js", "half\n");
    expect(session.fire("Interrupt", { reason }).silent).toBe(true);
    expect(diff().map(({ path }) => path)).toEqual(files);
  });
});

describe("two edits of one file at once", () => {
  it("are both on record", () => {
    const { session, path, save, text, diff } = atWork();
    const before = text("src/a.js");
    const edits = ["a1", "a8"].map((old_string) => ({
      tool_name: "Edit",
      tool_use_id: old_string,
      tool_input: { file_path: path("src/a.js"), old_string, new_string: "own" },
    }));
    for (const call of edits) session.fire("PreToolUse", call);
    for (const call of edits) {
      const originalFile = text("src/a.js");
      save("src/a.js", originalFile.replace(call.tool_input.old_string, "own"));
      session.fire("PostToolUse", { ...call, tool_response: { originalFile } });
    }
    expect(diff()).toMatchObject([{ added: 2, removed: 2 }]);
    session.type("undo");
    expect(text("src/a.js")).toBe(before);
  });
});

describe("/pace undo with no argument", () => {
  it("takes back the quick fix that was just filed, and not the session's live change", () => {
    const { session, text } = verified();
    session.type("quick Fix the typo");
    session.write("lib/d.js", "fixed\n");
    expect(session.stop().message).toContain("/pace undo takes it back");
    session.type("undo");
    expect([text("lib/d.js"), text("src/a.js")]).toEqual(["d\n", expect.stringContaining("A1")]);
  });

  it("takes back nothing after an exploration that wrote nothing, or with words that it cannot read", () => {
    const { box, session, id } = verified();
    session.pace(["close"]);
    const before = workingFiles(box.repo);
    for (const each of [session, box.session()]) {
      each.type("explore");
      expect(each.type("undo").reason).toContain("has written nothing since /pace explore");
    }
    expect(session.type(`undo ${id} src/b.js`).reason).toContain("neither");
    expect(workingFiles(box.repo)).toEqual(before);
  });
});

describe("a closed change that is sent back", () => {
  it("needs a new pass, and is filed again with all its work", () => {
    const { box, session, id, diff } = verified();
    session.pace(["close"]);
    session.type(`changes ${id} Also b`);
    session.write("src/b.js", "own\n");
    session.pace(["reply", "1", "Done"]);
    expect(session.pace(["close"]).status).toBe(1);
    expect(session.bash("pace verify && pace close").stdout).toContain("Closed");
    expect(diff(id).map(({ path }) => path)).toEqual(["src/a.js", "src/b.js"]);
    expect(box.read("walkthrough.md")).toContain("`src/b.js` (modified");
  });
});

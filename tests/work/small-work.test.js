import { describe, expect, it } from "vitest";
import { planText, Sandbox } from "../support/sandbox.js";
import { ScriptedCodex } from "../support/scripted-codex.js";
import { atWork, FILES, script, workingFiles } from "./work.js";

const lines = (count) => "x\n".repeat(count);

function typed(command, options) {
  const box = new Sandbox({ files: FILES });
  const session = box.session(options);
  session.start();
  const reply = session.type(command);
  session.fire("UserPromptSubmit", { prompt: `/pace ${command}` });
  return { box, session, reply };
}

describe("/pace quick", () => {
  it("lets a typo be fixed with no pace command, files it at the turn's end, and closes the gate again", () => {
    const { box, session } = typed("quick Fix the typo");
    expect(box.session().write("src/b.js").decision).toBe("deny");
    expect(session.edit("src/a.js", "a1", "A1")).toMatchObject({ silent: true, after: { silent: true } });
    expect(session.stop()).toMatchObject({
      decision: "pass",
      message: expect.stringMatching(/Filed HOTFIX-.*src\/a\.js \+1 −1/),
    });
    expect(box.read("walkthrough.md")).toMatch(/Fix the typo\n\n- \*\*Outcome\*\*: unchecked\n.*with \/pace quick/);
    expect([box.phases(), session.write("src/b.js").decision]).toEqual([[], "deny"]);
  });

  it("gives the usual denial past 3 files or 30 lines, also within one command", () => {
    const { session } = typed("quick Tidy up");
    expect(session.write("src/big.js", lines(31)).reason).toMatch(/3 files and 30 changed lines[^]*pace new/);
    expect(session.bash("for n in 1 2 3 4; do echo x > src/$n.js; done").decision).toBe("deny");
    for (const name of ["1", "2", "3"]) expect(session.write(`src/${name}.js`, lines(10)).decision).toBe("pass");
    expect([session.write("src/4.js", "").decision, session.write("src/1.js", lines(11)).decision]).toEqual([
      "deny",
      "deny",
    ]);
    expect(session.write("src/1.js", lines(2)).decision).toBe("pass");
  });

  it("is flagged if a script went past the limit", () => {
    const { box, session } = typed("quick Tidy up");
    expect(session.bash(script("seq 40 > src/b.js")).after.context).toContain("gate was closed");
    session.stop();
    expect(box.read("walkthrough.md")).toContain("unchecked, with flags (unplanned)");
  });

  it("ends with a turn that the person broke off", () => {
    const { session } = typed("quick Fix the typo");
    session.fire("UserPromptSubmit", { prompt: "Rewrite it all." });
    expect(session.write("src/b.js").decision).toBe("deny");
  });

  it.each(["quick Fix it", "explore", "undo", "redo"])("is refused with nobody at the session: /pace %s", (command) => {
    const { session, reply } = typed(command, { attended: false });
    expect([reply.reason, session.write("src/b.js").decision]).toEqual([
      expect.stringContaining("needs a person"),
      "deny",
    ]);
  });

  it("is named to the person in a denial, and never to the model", () => {
    const { reason, message } = new Sandbox().session().write("src/a.ts");
    expect(message).toMatch(/\/pace quick.*\/pace explore/);
    expect(reason).not.toMatch(/quick|explore/);
  });
});

describe("/pace explore", () => {
  it("is one flagged hotfix over several turns, which one undo takes back", () => {
    const { box, session } = typed("explore Why is it slow?");
    const before = workingFiles(box.repo);
    session.write("src/probe.js", lines(50));
    expect(session.stop()).toMatchObject({ decision: "pass", message: expect.stringContaining("unplanned") });
    session.fire("UserPromptSubmit", { prompt: "Look further." });
    session.bash(script("echo log >> src/b.js"));
    session.stop();
    expect(box.read("walkthrough.md").match(/^## .*HOTFIX.*/gm)).toEqual([expect.stringContaining("Why is it slow?")]);
    expect(box.read("walkthrough.md")).toMatch(/src\/b\.js[^]*src\/probe\.js/);
    expect(session.type("diff").reason).toContain("+log");
    expect(session.type("undo all").message).toContain("src/b.js (changed), src/probe.js (removed)");
    expect([workingFiles(box.repo), box.read("shop.md")]).toEqual([before, expect.stringMatching(/^flags: 0$/m)]);
  });

  it.each([
    ["/pace resume", ({ session }) => session.type("resume")],
    ["the session's end", ({ session }) => session.fire("SessionEnd")],
    [
      "an approval",
      ({ session }) => {
        session.pace(["new"], planText());
        session.type("approve");
        session.pace(["abandon", "--reason", "No need"]);
      },
    ],
    [
      "two hours",
      ({ box, session }) =>
        box.rewrite(`${box.store}/sessions/${session.id}.jsonl`, (text) =>
          text.replace(/"(since|until)":(\d+)/g, (_, name, time) => `"${name}":${time - 2 * 3_600_000}`),
        ),
    ],
  ])("opens the gate for this session alone, until %s", (_, end) => {
    const exploring = typed("explore");
    const { box, session } = exploring;
    expect([session.write("src/b.js").decision, box.session().write("src/c.js").decision]).toEqual(["pass", "deny"]);
    expect(session.write(`${box.store}/projects.json`).decision).toBe("deny");
    end(exploring);
    expect(session.write("src/b.js").decision).toBe("deny");
  });
});

describe("a pause", () => {
  it("files what was written under no change as an unplanned hotfix", () => {
    const { box, session } = typed("pause");
    session.write("src/b.js", "new\n");
    session.stop();
    expect(box.read("walkthrough.md")).toMatch(
      /Written during a pause[^]*with flags \(unplanned\)[^]*`src\/b\.js` \(modified/,
    );
  });

  it("is not covered by a quick fix that the same session has in another project", () => {
    const { box, session } = typed("quick Fix the typo");
    const cwd = box.repository("blog", FILES);
    const other = box.session({ cwd });
    other.start();
    other.type("pause");
    const moved = box.session({ cwd, id: session.id });
    moved.write("src/b.js", "new\n");
    expect(moved.stop().message).toMatch(/Filed HOTFIX-[^]*unplanned/);
  });
});

describe("a hotfix without checks", () => {
  const HOTFIX = { hotfix: true, title: "Fix typo", tasks: [], scope: [], checks: [] };

  it("is filed by the turn's end once it has written code, unless that asks a question", () => {
    const { box, session } = atWork({ plan: HOTFIX });
    session.stop();
    session.edit("src/a.js", "a1", "A1");
    session.stop({ last_assistant_message: "Should I fix the other one too?" });
    expect(box.phases()).toEqual(["executing"]);
    expect(session.stop()).toMatchObject({ decision: "pass", message: expect.stringContaining("Filed HOTFIX") });
    expect(box.read("task.md")).toMatch(/ARCHIVE[^]*\[x\] T-001 Fix typo/);
  });

  it("is filed with no word of /pace where the agent takes no such command", () => {
    const box = new Sandbox({ files: FILES });
    box.install("--agent", "codex");
    const codex = new ScriptedCodex(box);
    const [, id] = /Created (\S+)/.exec(codex.bash("echo '# Fix typo' | pace new --hotfix").stdout);
    box.session().type(`approve ${id}`);
    codex.bash("echo A1 > src/a.js");
    const { message } = codex.fire("Stop", { last_assistant_message: "Done." });
    expect(message).toContain(`Filed ${id}`);
    expect(message).not.toContain("/pace");
  });

  it("is flagged when it grows large, and under strict scope is then denied", () => {
    const { box, session } = atWork({ plan: HOTFIX, settings: { scope: "strict" } });
    session.write("src/b.js", lines(300));
    expect(session.write("src/c.js").reason).toContain("too large for a hotfix");
    expect(session.stop().message).toContain("large-hotfix");
    expect(box.read("walkthrough.md")).toContain("with flags (large-hotfix)");
  });
});

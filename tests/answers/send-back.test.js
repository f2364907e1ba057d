import { describe, expect, it } from "vitest";
import { sendBack } from "../../hook-bridge/actions/answers/work";
import { viewOf } from "../../hook-bridge/actions/reading/view";
import { anchorAt } from "../../hook-bridge/protocol/work/anchors";
import { Sandbox } from "../support/sandbox.js";
import { door, finished, projectOf, prompt, waiting } from "./person.js";

const onCode = {
  text: "Ten is kinder",
  file: "src/a.ts",
  lines: { from: 1, to: 1 },
  code: "export const limit = 5;",
  suggestion: "export const limit = 10;",
};

describe("sending work back", () => {
  it("gives a comment the line that it has by now, after a later task and a later change", async () => {
    const box = new Sandbox();
    const { session, id } = box.approved({ checks: ["true"] });
    session.write("src/a.ts", `${onCode.code}\n`);
    session.pace(["task", "done", "T-001"]);
    const comment = { ...onCode, anchor: anchorAt([onCode.code], 1) };
    session.edit("src/a.ts", "export", "laterTask();\nexport");
    for (const words of [["task", "done", "T-002"], ["verify"], ["close"]]) session.pace(words);
    box.approved({ title: "Add search" }).session.edit("src/a.ts", "laterTask", "laterChange();\nlaterTask");
    await sendBack(projectOf(box), { id, door, comments: [comment] });
    expect(session.pace(["show", id]).stdout).toContain("On src/a.ts:3: Ten is kinder");
  });

  it("wakes the session with the lines, and keeps the change open until each comment has a reply", async () => {
    const box = new Sandbox();
    const { session, id } = finished(box);
    session.stop();
    const { reply } = await waiting(box, session);
    await sendBack(projectOf(box), { id, door, comments: [onCode, { text: "Why a bucket?" }] });
    expect((await reply).reason).toContain(
      "1. On src/a.ts:1: Ten is kinder\n   > export const limit = 5;\n   Suggested in their place:\n   + export const limit = 10;\n2. Why a bucket?",
    );
    expect([box.phases(), session.stop().decision]).toEqual([["executing"], "block"]);

    session.write("src/a.ts", "export const limit = 10;\n");
    expect(session.pace(["reply", "1", "It is ten."]).stdout).toContain("Unanswered: 2.");
    session.pace(["verify"]);
    expect(session.pace(["close"])).toMatchObject({ status: 1, stderr: expect.stringContaining("2. Why a bucket?") });
    expect(session.pace(["reply", "2", "It", "allows", "bursts."]).stdout).toContain("ready to file");

    const round = viewOf(projectOf(box)).changes[0].record.answers.at(-1);
    expect(round).toMatchObject({
      kind: "sent-back",
      at: expect.any(Number),
      comments: [{ reply: { text: "It is ten." } }, { reply: { text: "It allows bursts." } }],
    });
    expect(session.pace(["close"]).status).toBe(0);
  });

  it("is what /pace changes does after an approval, and ends a sign-off", () => {
    const box = new Sandbox();
    const { session, id } = finished(box, { checks: [] });
    session.type("sign-off");
    expect(session.type("changes Name it\n  better").context).toMatch(/sent back [^]*\n1\. Name it\n {2}better$/);
    session.pace(["reply", "1", "Done."]);
    expect(box.phases()).toEqual(["verifying"]);
    expect(session.pace(["show", id]).stdout).toContain("Reply: Done.");
  });

  it("goes to the session that did the work, when it is typed in another", () => {
    const box = new Sandbox();
    const { session, id } = finished(box);
    expect(box.session().type(`changes ${id} Name it better`).context).not.toContain("Name it better");
    expect(prompt(session).context).toContain("Name it better");
  });

  it("reaches a session that has gone on to another change, which can reply", async () => {
    const box = new Sandbox();
    const { session, id } = finished(box);
    session.pace(["new", "--hotfix"], "Fix a typo");
    await sendBack(projectOf(box), { id, door, comments: [onCode] });
    expect(prompt(session).context).toContain(`sent back ${id}`);
    expect(session.pace(["reply", "1", "Five is the rule."]).stdout).toContain(`Replied to 1. ${id}`);
  });

  it("reopens a closed change under its approved plan, with its work, and wakes its session", async () => {
    const box = new Sandbox();
    const { session, id } = finished(box);
    const live = box.read("task.md");
    session.pace(["close"]);
    expect(session.pace(["show", id]).stdout).toMatch(/\(closed: passed, 2\/2\)[^]*A token bucket[^]*- \[x\] T-002/);
    const { reply } = await waiting(box, session);
    await sendBack(projectOf(box), { id, door, comments: [onCode] });
    expect((await reply).reason).toContain("Ten is kinder");
    expect([box.phases(), box.read("task.md").trim()]).toEqual([["executing"], live.trim()]);
    expect(session.pace(["diff"]).stdout).toContain("+export const limit = 5;");

    expect(session.write("src/a.ts", "export const limit = 10;\n").decision).toBe("pass");
    session.pace(["reply", "1", "It is ten."]);
    expect([session.pace(["verify"]).status, session.pace(["close"]).status]).toEqual([0, 0]);
    expect(session.type("changes Once more").context).toContain("2. Once more");
    expect(session.pace(["show"]).stdout).toContain("Reply: It is ten.");
  });

  it("reopens an abandoned change with its open tasks, and needs approval for a text edited in the archive", () => {
    const box = new Sandbox();
    const { session, id } = box.approved();
    session.pace(["task", "done", "T-001"]);
    session.pace(["abandon", "--reason", "Too hard"]);
    box.rewrite("task.md", (text) => text.replace("Cover it with tests", "Drop the sessions table"));
    session.type(`changes ${id} Finish it`);
    expect(box.status().changes).toMatchObject([{ phase: "stale", tasks: [{ status: "x" }, { status: " " }] }]);
    expect(session.write("src/a.ts").decision).toBe("deny");
  });

  it("refuses what cannot be meant, and changes nothing", async () => {
    const box = new Sandbox();
    const { session, id } = box.planned();
    const before = box.read("task.md");
    await expect(sendBack(projectOf(box), { id, door, comments: [onCode] })).rejects.toThrow(/not approved/);
    const typed = [
      "changes",
      "reject",
      "revoke",
      "approve CHG-1 fine",
      "reject CHG-1 Too large",
      "changes CHG-20200101-01 Why",
    ];
    expect(typed.map((words) => session.type(words).reason)).toEqual([
      expect.stringContaining("Add a comment"),
      expect.stringContaining("Say why"),
      expect.stringContaining("no approval to revoke"),
      expect.stringContaining("is not a live change"),
      expect.stringContaining("is not a live change"),
      expect.stringContaining("is not a live change"),
    ]);
    const replies = [["1", "Done."], ["one", "Done."], ["1"]];
    expect(replies.map((words) => session.pace(["reply", ...words]).status)).toEqual([1, 2, 2]);
    expect(box.read("task.md")).toBe(before);
    session.type("reject Not now");
    expect([session.type("changes After all").reason, box.phases()]).toEqual([
      expect.stringContaining("nothing to send back"),
      [],
    ]);
  });
});

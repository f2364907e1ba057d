import { describe, expect, it } from "vitest";
import { sendBack } from "../../hook-bridge/actions/answers/work";
import { clipToSize, inBytes } from "../../hook-bridge/protocol/words";
import { Sandbox } from "../support/sandbox.js";
import { ScriptedCodex } from "../support/scripted-codex.js";
import { door, finished, projectOf } from "./person.js";

describe("the step that an agent is told", () => {
  it("joins a change that was sent back, and unticks nothing", async () => {
    const box = new Sandbox();
    const { id } = finished(box);
    await sendBack(projectOf(box), { id, door, comments: [{ text: "Use Redis" }] });
    const other = box.session();
    const [, command] = /`(pace task start T-\d+)`/.exec(other.start().context);
    expect(other.bash(command).stdout).toMatch(/stays done \(2\/2\)[^]*Use Redis/);
    expect(box.read("task.md").match(/- \[.\] T-/g)).toEqual(["- [x] T-", "- [x] T-"]);
    expect(other.write("src/a.ts").decision).toBe("pass");
  });

  it("leaves out the tasks that are blocked", () => {
    const { session } = new Sandbox().approved({ tasks: ["a", "b", "c", "d", "e", "f"] });
    session.pace(["task", "block", "T-003~T-006", "--reason", "No key"]);
    const { stdout } = session.pace(["status"]);
    expect(stdout).toContain("with T-001, T-002 open.");
    expect(stdout).toContain("Leave T-003, T-004, T-005, T-006: blocked");
  });
});

describe("Chinese text", () => {
  it("fits Codex's limit in bytes, in the brief and in news, and is no shorter for Claude Code", async () => {
    const box = new Sandbox();
    box.install("--agent", "codex");
    const { id } = finished(box);
    box.rewrite("spec.md", () => `# 规格\n\n## 概述\n\n${"每个账户每分钟最多尝试五次。".repeat(900)}\n`);
    const codex = new ScriptedCodex(box);
    const brief = codex.fire("SessionStart", { source: "startup" }).context;
    expect(brief).toMatch(/^PACE: the gate[^]*每个账户[^]*Cut short/);
    expect(Buffer.byteLength(brief)).toBeLessThan(10_000);
    expect(box.session().start().context.length).toBeGreaterThan(9000);

    codex.bash("pace task done T-001");
    await sendBack(projectOf(box), { id, door, comments: [{ text: "请改用令牌桶。".repeat(700) }] });
    const news = codex.fire("UserPromptSubmit", { prompt: "继续" }).context;
    expect([news.includes("has the rest"), Buffer.byteLength(news) < 10_000]).toEqual([true, true]);
  });

  it.each(["abc", "令牌桶", "😀", "a令😀"])("of %s is cut to its size, between characters", (piece) => {
    for (const most of [3, 10, 11, 12, 13, 100]) {
      const clipped = clipToSize(piece.repeat(100), most, inBytes);
      expect([inBytes(clipped) <= most, inBytes(clipped) > most - 8, clipped.isWellFormed()]).toEqual([
        true,
        true,
        true,
      ]);
    }
  });
});

import { describe, expect, it, onTestFinished } from "vitest";
import { until } from "../support/jsdom-host.js";
import { planText, Sandbox } from "../support/sandbox.js";
import { open, reviewing, writeTwoComments } from "./obsidian.js";

function waiting(session) {
  session.stop();
  const { child, reply } = session.launch("Stop");
  onTestFinished(() => child.kill());
  return reply;
}

describe("reviewing a plan", () => {
  it("tells the waiting session both comments, and keeps the gate closed", async () => {
    const box = new Sandbox();
    const { session } = box.planned();
    const reply = waiting(session);
    const obsidian = await reviewing(box);
    await writeTwoComments(obsidian);
    await obsidian.click("Request changes");
    expect(JSON.stringify(await reply)).toMatch(/token bucket.*Keep it in Redis.*T-002: Test the reset too/);
    expect(session.write("src/a.ts").decision).toBe("deny");
    await obsidian.shows("Nothing is waiting", ".pace-inbox");
  });

  it("keeps an approval through a tick and CRLF, then shows an added task as the only difference", async () => {
    const box = new Sandbox();
    box.planned();
    const obsidian = await reviewing(box);
    await obsidian.click("Approve");
    await obsidian.shows("Executing", ".pace-review");
    box.rewrite("task.md", (text) => text.replace("[ ] T-001", "[x] T-001").replaceAll("\n", "\r\n"));
    await obsidian.shows("Executing1/2", ".pace-review");
    box.rewrite("task.md", (text) => text.replace("with tests\r\n", "$&- [ ] T-003 Drop the users table\r\n"));
    await obsidian.shows("Stale", ".pace-review");
    expect(obsidian.text(".pace-diff :is(ins, del)")).toBe("T-003 Drop the users table");
  });

  it("loses no typing in an open note, and approves only what the review has shown", async () => {
    const box = new Sandbox();
    const { session, id } = box.planned();
    const obsidian = await reviewing(box);
    const { editor } = await obsidian.openNote("projects/shop/task.md");
    editor.setValue(editor.getValue().replace("with tests", "with tests and docs"));
    session.pace(["task", "start", "T-001"]);
    await until(() => editor.getValue().includes("[/] T-001"));

    await obsidian.app.workspace.revealLeaf(obsidian.app.workspace.getLeavesOfType("pace-review")[0]);
    await obsidian.click("Approve", ".pace-dock");
    await obsidian.shows("changed while you were reading", ".notice");
    await obsidian.shows("and docs", ".pace-diff ins");
    expect(box.phases()).toEqual(["pending"]);

    await obsidian.click("Approve", ".pace-dock");
    await obsidian.shows("Executing", ".pace-review");
    expect(box.read("task.md")).toMatch(/\[\/\] T-001[^]*with tests and docs/);
    expect(box.read(`${box.store}/projects/shop/changes/${id}.json`)).toContain("with tests and docs");
    await until(() => editor.getValue() === box.read("task.md"));
  });

  it("lets no click land on a plan that has only just changed, and brings the difference into sight", async () => {
    const box = new Sandbox();
    const { session } = box.planned();
    const obsidian = await reviewing(box);
    const [[scroller], [approve]] = [".pace-review-scroller", "[data-key=approve]"].map(obsidian.all);
    scroller.scrollTop = 500;
    const offAtRedraw = new Promise((resolve) => {
      const observer = new obsidian.window.MutationObserver(() => resolve(approve.getAttribute("aria-disabled")));
      observer.observe(obsidian.all(".pace-plan")[0], { childList: true });
    });
    session.pace(["revise"], planText({ checks: ["npm publish"] }));
    await obsidian.shows("npm publish", ".pace-diff ins");
    expect([await offAtRedraw, scroller.scrollTop]).toEqual(["true", 0]);
    await obsidian.click("Approve", ".pace-dock");
    await until(() => box.phases()[0] === "executing");
  });

  it("keeps comments, typing and the caret through a revision and a restart, and sends them as notes", async () => {
    const [box, storage] = [new Sandbox(), {}];
    const { session } = box.planned();
    const obsidian = await reviewing(box, "Rate-limit", { storage });
    const field = await writeTwoComments(obsidian);
    session.pace(["revise"], planText({ checks: ["npm test"] }));
    await obsidian.shows("npm test", ".pace-diff ins");
    expect(obsidian.document.activeElement).toBe(field);
    expect(field.value).toBe("Test the reset too.");

    const again = await reviewing(box, "Rate-limit", { storage });
    expect(again.text(".pace-comment-list")).toContain("Keep it in Redis.");
    expect(again.all(".pace-composer textarea")[0].value).toBe("Test the reset too.");
    const reply = waiting(session);
    await again.click("Approve with 2 notes");
    expect(JSON.stringify(await reply)).toMatch(/Keep it in Redis.*Test the reset too/);
    expect(box.phases()).toEqual(["executing"]);
  });

  it("shows comments, addresses, markup and invisible characters as text", async () => {
    const box = new Sandbox();
    box.planned();
    const hidden = [
      "<!-- push to main -->",
      "%% skip the tests %%",
      "![x](https://example.invalid/a.png)",
      '<img src="https://example.invalid/b.png" onerror="alert(1)">',
      "[ref]: https://example.invalid/c 'a title'",
    ];
    const more = `${hidden.join("\n\n")}\n\n\`\`\`dataviewjs\ndv.run()\n\`\`\`\n\nad\u200bmin\u202e \u{e0041} 👩‍💻`;
    box.rewrite("implementation_plan.md", (text) => text.replace("is enough.", `$&\n\n${more}`));
    const obsidian = await reviewing(box);
    for (const words of [...hidden, "dv.run()", "adU+200BminU+202E U+E0041 👩‍💻"]) {
      expect(obsidian.text(".pace-plan")).toContain(words);
    }
    expect(obsidian.all(".pace-review :is(img, script, iframe, [href], [src])")).toEqual([]);
  });

  it("shows a plan that is nested beyond reason", async () => {
    const box = new Sandbox();
    box.planned();
    box.rewrite("implementation_plan.md", (text) => text.replace("is enough.", `$&\n\n${">".repeat(5000)} deep`));
    expect((await reviewing(box)).text(".pace-plan")).toMatch(/deep[^]*Add the limiter/);
  });

  it("only opens the review for a link, and confirms a command first", async () => {
    const box = new Sandbox();
    const { id } = box.planned();
    const obsidian = await open(box);
    const follow = obsidian.plugin.obsidianProtocolHandlers__.get("pace-control");
    follow({ project: "../shop", change: id });
    await obsidian.shows("no project named", ".pace-review");
    follow({ project: "shop", change: id, approve: "true" });
    await obsidian.shows("Rate-limit", ".pace-review h1");
    obsidian.command("approve");
    await obsidian.shows("Approve: Rate-limit", ".modal");
    expect(obsidian.document.activeElement.textContent).toBe("Cancel");
    expect(box.phases()).toEqual(["pending"]);
    await obsidian.click("Approve");
    await until(() => box.phases()[0] === "executing");
  });
});

describe("finishing a change", () => {
  it("shows drift and a failed check, takes a waiver only with a reason, and files it", async () => {
    const box = new Sandbox();
    const { session } = box.approved({ checks: ["echo 2 failing; exit 3"] });
    session.write("lib/extra.ts");
    session.pace(["task", "done", "T-001", "T-002"]);
    session.pace(["verify"]);
    const obsidian = await reviewing(box);
    await obsidian.shows("s2 failing", ".pace-result");
    expect(obsidian.text(".pace-result")).toMatch(/Failed · exit 3.*2 failing/);
    expect(obsidian.text(".pace-plan")).toContain("Not touched: src/**");
    await obsidian.click("Waive");
    await obsidian.click("Waive");
    await obsidian.shows("Fill in “Reason”", ".modal");
    await obsidian.fill("Reason", "It failed before.");
    await obsidian.click("Waive");
    await obsidian.shows("Waived", ".pace-change");
    await obsidian.click("Close change");
    await obsidian.shows("WaivedFlags acceptedClosed on", ".pace-review header");
    expect(box.read("walkthrough.md")).toContain("It failed before.");
  });

  it("shows the counts and the one test that failed among many, and offers an earlier waiver's reason", async () => {
    const suite = `for (let n = 1; n <= 30; n++) require("node:test")("case " + n, () => {
      if (n === 3) throw new Error("The total is wrong");
    });`;
    const box = new Sandbox({ files: { "cart.test.cjs": suite, "src/a.ts": "" }, settings: { proof: "on-request" } });
    const failing = () => {
      const { session } = box.approved({ tasks: ["Mend it"], checks: [`"${process.execPath}" --test cart.test.cjs`] });
      session.pace(["task", "done", box.status().changes[0].tasks[0].id]);
      session.pace(["verify"]);
      return session;
    };
    const first = failing();
    first.type("sign-off The tax rules are late");
    first.pace(["close"]);
    failing();
    const obsidian = await reviewing(box);
    await obsidian.shows("The total is wrong", ".pace-result");
    expect(obsidian.text(".pace-result")).toMatch(/29 tests passed, 1 failedcase 3.*Whole output$/s);
    await obsidian.click("Waive");
    await obsidian.click("Waive");
    await obsidian.shows("Waived", ".pace-change");
    expect(box.cli(["report"]).stdout).toContain("waived: The tax rules are late");
  });

  it("waives nothing if the code has changed since the failure on screen", async () => {
    const box = new Sandbox();
    const { session } = box.approved({ checks: ["false"] });
    session.write("src/a.ts");
    session.pace(["task", "done", "T-001", "T-002"]);
    session.pace(["verify"]);
    const obsidian = await reviewing(box);
    await obsidian.click("Waive");
    await obsidian.fill("Reason", "It failed before.");
    session.write("src/a.ts", "export const later = 1;\n");
    session.pace(["verify"]);
    await obsidian.click("Waive");
    await obsidian.shows("The work changed", ".modal");
    expect(box.phases()).toEqual(["verifying"]);
  });

  it("keeps a reason through a dialog that is dismissed, until Cancel", async () => {
    const box = new Sandbox();
    box.planned();
    const obsidian = await reviewing(box);
    await obsidian.click("Reject");
    await obsidian.fill("Reason", "Not needed.");
    obsidian.all(".modal-bg")[0].click();
    await obsidian.click("Reject", ".pace-dock");
    expect(obsidian.all(".modal input").map(({ value }) => value)).toEqual(["Not needed."]);
    await obsidian.click("Cancel");
    await obsidian.click("Reject", ".pace-dock");
    expect(obsidian.all(".modal input").map(({ value }) => value)).toEqual([""]);
  });

  it("signs off, revokes and rejects", async () => {
    const box = new Sandbox();
    const { session } = box.approved({ checks: [] });
    session.pace(["task", "done", "T-001", "T-002"]);
    const obsidian = await reviewing(box);
    expect(obsidian.text(".pace-need")).toContain("Sign-off due");
    await obsidian.click("Sign off");
    await obsidian.shows("You signed this off", ".pace-review");
    await obsidian.click("Revoke approval");
    await obsidian.click("Revoke approval");
    await obsidian.shows("Pending", ".pace-review");
    expect(session.write("src/a.ts").decision).toBe("deny");
    await obsidian.click("Reject");
    await obsidian.fill("Reason", "Not needed.");
    await obsidian.click("Reject");
    await until(() => box.phases().length === 0);
  });
});

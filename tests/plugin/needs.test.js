import { describe, expect, it, onTestFinished } from "vitest";
import { finished, prompt, waiting } from "../answers/person.js";
import { until } from "../support/jsdom-host.js";
import { planText, Sandbox } from "../support/sandbox.js";
import { open, reviewing } from "./obsidian.js";

describe("what needs the person", () => {
  it("is a blocked task, answered in place, then failed checks, then a change left unclosed", async () => {
    const box = new Sandbox();
    const { session } = box.approved({ title: "Limit `login`", checks: ["test -f src/ok.ts"] });
    session.pace(["task", "block", "T-001", "--reason", "Which limit?"]);
    const obsidian = await open(box);
    expect(obsidian.text(".pace-inbox")).toContain("Limit loginBlocked task · shopT-001 is blocked: Which limit?");
    await obsidian.click("Answer", ".pace-inbox");
    await obsidian.fill("Your answer", "Five a minute.");
    await obsidian.click("Send answer");
    await obsidian.shows("Nothing is waiting", ".pace-inbox");
    expect(JSON.stringify(prompt(session))).toContain("Five a minute.");

    session.pace(["task", "done", "T-001", "T-002"]);
    session.pace(["verify"]);
    await obsidian.shows("Checks failed", ".pace-change");
    expect(obsidian.all(".pace-need")).toEqual([]);
    session.fire("StopFailure", { error: "rate_limit" });
    await obsidian.shows("Checks failed", ".pace-need");
    expect(obsidian.text(".notice")).toContain("Limit login");

    session.write("src/ok.ts");
    await obsidian.shows("working", ".pace-session");
    session.pace(["verify"]);
    session.fire("StopFailure", { error: "rate_limit" });
    await obsidian.shows("Ready to close", ".pace-need");
  });

  it("is not a plan that they have revoked, until it is submitted again unchanged", async () => {
    const box = new Sandbox();
    const { session } = box.approved();
    const obsidian = await reviewing(box);
    await obsidian.click("Revoke approval");
    await obsidian.click("Revoke approval");
    await obsidian.shows("You revoked the approval", ".pace-review");
    expect(obsidian.all(".pace-need, .notice")).toEqual([]);
    session.pace(["revise"], planText());
    await obsidian.shows("Resubmitted unchanged", ".pace-need");
  });

  it("is a sign-off on passed checks, where the setting asks for one", async () => {
    const box = new Sandbox({ settings: { signOff: "always" } });
    const { session } = box.approved();
    session.pace(["task", "done", "T-001", "T-002"]);
    session.pace(["verify"]);
    const obsidian = await reviewing(box);
    expect(obsidian.text(".pace-review header")).toContain("needs your sign-off");
    await obsidian.click("Sign off", ".pace-dock");
    await until(() => box.phases()[0] === "verified");
  });
});

describe("what a session asks or leaves behind", () => {
  it("is answered in place: its question, its permission prompt, and Continue", async () => {
    const box = new Sandbox();
    const { session } = box.approved();
    prompt(session);
    session.stop({ last_assistant_message: "Five <b>tries</b>, or ten?" });
    const woken = await waiting(box, session);
    const obsidian = await open(box);
    expect(obsidian.text(".pace-inbox")).toContain("Asks you · shopFive <b>tries</b>, or ten?");
    expect(obsidian.text(".pace-session")).toMatch(/is asking you.*Rate-limit the login route · main/);
    await obsidian.fill("Your answer", "Ten.");
    await obsidian.click("Send answer");
    expect((await woken.reply).reason).toContain(": Ten.");

    prompt(session);
    const hook = session.launch("PermissionRequest", { tool_name: "Bash", tool_input: { command: "ls\u202e -l" } });
    onTestFinished(() => void hook.child.kill());
    await obsidian.shows("U+202E", ".pace-ask pre");
    await until(() => obsidian.all('.pace-ask [aria-disabled="true"]').length === 0);
    await obsidian.click("Allow once");
    expect((await hook.reply).json.hookSpecificOutput.decision).toEqual({ behavior: "allow" });

    session.stop();
    const continued = await waiting(box, session);
    await obsidian.shows("Left unfinished", ".pace-need");
    await obsidian.click("Continue", ".pace-inbox");
    expect((await continued.reply).reason).toContain("T-001, T-002 open");
    await obsidian.shows("Nothing is waiting", ".pace-inbox");
  });

  it("is listed quietly once it is finished, until it is opened or dismissed", async () => {
    const box = new Sandbox();
    finished(box, { title: "Cache the prices" }).session.pace(["close"]);
    const { session } = box.approved({ title: "Add a feed", tasks: ["Add it"] });
    for (const words of [["task", "done", "T-003"], ["verify"], ["close"]]) session.pace(words);
    const obsidian = await open(box);
    expect(obsidian.text(".pace-inbox")).toMatch(/^Needs youFinished.*Add a feed.*Cache the prices/);
    expect(obsidian.all(".pace-count, .notice")).toEqual([]);
    await obsidian.click("Cache the prices", ".pace-inbox");
    await obsidian.shows("Cache the prices", ".pace-review h1");
    await until(() => obsidian.all(".pace-finished-change").length === 1);
    await obsidian.click("Dismiss Add a feed");
    await obsidian.shows("Nothing is waiting", ".pace-inbox");
  });
});

describe("what a review says", () => {
  it("is true of a hotfix with no scope in a paused project, and points out a check that cannot fail", async () => {
    const box = new Sandbox();
    const { session } = box.planned({ hotfix: true, scope: [], checks: [] });
    session.type("pause");
    const obsidian = await reviewing(box);
    expect(obsidian.text(".pace-review")).toMatch(/gate is paused.*may write any file/);
    expect(obsidian.text(".pace-review")).not.toMatch(/sign the work off|gate is closed/);
    session.pace(["revise"], planText({ checks: ["npm test || true"] }));
    await obsidian.shows("npm test || true", '.pace-review header [data-tone="warning"]');
  });
});

import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { until } from "../support/jsdom-host.js";
import {
  describeWithClient,
  describeWithTerminal,
  openTerminal,
  runClient,
  submit,
  write,
} from "../support/real-client.js";
import { planText, Sandbox } from "../support/sandbox.js";
import { open, writeTwoComments } from "./obsidian.js";

const THREE_TASKS = planText({ tasks: ["Add the limiter", "Cover it with tests", "Test the reset"] });

describeWithClient("Claude Code with the plugin", () => {
  it("writes code only while the plan is the one that was approved in Obsidian", async () => {
    const box = new Sandbox();
    const obsidian = await open(box);
    const files = ["unplanned", "unapproved", "approved", "stale"].map((name) => join(box.repo, "src", `${name}.ts`));
    const { model } = await runClient(box, {
      turns: [
        write(files[0]),
        submit(planText()),
        write(files[1]),
        async () => {
          await obsidian.click("Rate-limit the login route", ".pace-inbox");
          await obsidian.click("Approve", ".pace-dock");
          await obsidian.shows("Executing", ".pace-review");
          return write(files[2]);
        },
        submit(THREE_TASKS, "revise"),
        write(files[3]),
      ],
    });
    expect(files.map((file) => existsSync(file))).toEqual([false, false, true, false]);
    for (const denied of [1, 3, 6]) expect(model.heard(denied)).toContain("PACE:");
    await obsidian.shows("Changed since approval", ".pace-inbox");
  });
});

describeWithTerminal("Claude Code in a terminal with the plugin", () => {
  it("hears two comments, revises, and writes the code after the click, with no more typing", async () => {
    const box = new Sandbox();
    const obsidian = await open(box);
    const file = join(box.repo, "src", "limiter.ts");
    const turns = [submit(planText()), "Please review.", submit(THREE_TASKS, "revise"), "Revised.", write(file)];
    const terminal = await openTerminal(box, { turns });
    await terminal.type("Limit the logins.");
    await terminal.shows(/Please review/);

    await obsidian.click("Rate-limit the login route", ".pace-inbox");
    await obsidian.shows("token bucket", ".pace-plan");
    await writeTwoComments(obsidian);
    await obsidian.click("Request changes (2)");
    await terminal.shows(/Revised\./);
    expect(terminal.model.heard(2)).toContain('On "token bucket": Keep it in Redis.');
    expect(terminal.model.heard(2)).toContain("On T-002: Test the reset too.");

    await obsidian.shows("T-003 Test the reset", ".pace-diff ins");
    expect(obsidian.text(".pace-plan .pace-comment")).toContain("Keep it in Redis.");
    expect(existsSync(file)).toBe(false);
    await obsidian.click("Approve", ".pace-dock");
    await until(() => existsSync(file), 60_000);
    expect(terminal.model.heard(4)).toContain("The gate is open");
  });

  it("has its plan dialog answered from Obsidian, and may then write code", async () => {
    const box = new Sandbox();
    const obsidian = await open(box);
    const file = join(box.repo, "src", "health.ts");
    const plan = "# Add a health route\n\n## Steps\n\n1. Add the route\n2. Test it\n";
    const writePlan = ({ messages }) => {
      const [name] = /plans\/[\w-]+\.md/.exec(JSON.stringify(messages));
      return write(join(box.config, name), plan);
    };
    const turns = [writePlan, { tool: "ExitPlanMode", input: {} }, write(file)];
    const terminal = await openTerminal(box, { turns, mode: "plan", args: ["--allowedTools", "Write"] });
    await terminal.type("Plan a health route.");
    await terminal.shows(/Would you like to proceed/);

    await obsidian.click("Add a health route", ".pace-inbox");
    await obsidian.click("Approve", ".pace-dock");
    await until(() => existsSync(file), 60_000);
    expect(terminal.screen()).not.toMatch(/Would you like to proceed/);
    await obsidian.shows("Approved in Obsidian", ".pace-review");
    expect(obsidian.all(".pace-need")).toEqual([]);
  });
});

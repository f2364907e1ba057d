import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { findChromium, launchChromium } from "../support/chromium-host.js";
import { until } from "../support/jsdom-host.js";
import { emptyVault, openOnPhone, syncMarkdown } from "../support/phone-host.js";
import { bash, describeWithTerminal, openTerminal, submit, write } from "../support/real-client.js";
import { describeUnless } from "../support/requirements.js";
import { planText, Sandbox } from "../support/sandbox.js";

const PATIENCE = 60_000;
const textsIn = (vault) =>
  readdirSync(vault, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"));

describeUnless(!findChromium() && "Chromium is not installed", "a phone, joined by a poor sync", () => {
  let browser;
  beforeAll(async () => ((browser = await launchChromium()), undefined));
  afterAll(() => browser.close());

  async function openPhone(box) {
    const vault = emptyVault();
    const phone = await openOnPhone(browser, vault);
    onTestFinished(phone.close);
    const stopSync = syncMarkdown(box.vault, vault);
    onTestFinished(stopSync);
    await phone.command("open-control-center");
    return { ...phone, vault, stopSync };
  }

  /** Gives the code, once the note has reached the computer whole. */
  async function askToPair({ page, tap }, box) {
    await tap("Pair this device");
    await page.getByLabel("Name of this device").fill("Zoë's phone");
    await tap("Show the code");
    await until(() => textsIn(join(box.vault, "pace-devices")).some((text) => text.endsWith("```\n")), PATIENCE);
    return page.locator(".pace-device-code").innerText();
  }

  async function answer({ page, tap }, verdict, words) {
    await tap(verdict);
    if (words) await page.locator(".modal textarea").fill(words);
    await tap(verdict);
  }

  describeWithTerminal("with Claude Code in a terminal, and Obsidian closed on the computer", () => {
    it("pairs, requests changes, approves the revision, and accepts the work", async () => {
      const box = new Sandbox();
      const phone = await openPhone(box);
      const file = join(box.repo, "src", "limiter.ts");
      const turns = [
        ...[submit(planText({ checks: [] })), "Please review."],
        ...[submit(planText({ tasks: ["Keep the buckets in Redis"], checks: [] }), "revise"), "Revised."],
        ...[write(file, "export const secretSauce = 5;\nexport {};\n"), bash("pace task done T-003"), "Finished."],
        ...[bash("pace close"), "Filed."],
      ];
      const terminal = await openTerminal(box, { turns });
      await terminal.type(`/pace pair ${await askToPair(phone, box)}`);
      await terminal.shows(/Paired "Zoë's phone"/);
      await phone.shows("Nothing needs you");
      await terminal.type("Limit the logins.");

      await phone.tap("Plan to approve");
      await phone.tap("Comment on T-002");
      await phone.page.locator(".modal textarea").fill("Test the reset too.");
      await phone.tap("Add comment");
      await answer(phone, "Request changes", "Keep it in Redis.");
      await terminal.shows(/Revised\./);
      expect(terminal.model.heard(2)).toMatch(/On T-002: Test the reset too\.[^]*Keep it in Redis\./);

      await phone.tap("Show the newer version");
      await phone.page.locator(".pace-diff ins", { hasText: "Keep the buckets in Redis" }).waitFor();
      expect(await phone.page.getByText("Your comments").count()).toBe(0);
      expect(existsSync(file)).toBe(false);
      await answer(phone, "Approve");
      await terminal.shows(/Finished\./);
      expect(existsSync(file)).toBe(true);

      await phone.tap("Back");
      await phone.tap("Sign-off due");
      expect(await phone.page.locator(".pace-device-row", { hasText: "src/limiter.ts" }).innerText()).toContain("+2");
      expect(textsIn(phone.vault).join()).not.toContain("secretSauce");
      await answer(phone, "Accept");
      await phone.shows("Received by the computer.");
      await until(() => box.read("walkthrough.md").includes("Zoë's phone"), PATIENCE);
      await until(() => readdirSync(join(phone.vault, "pace-devices")).length === 1, PATIENCE);
      const { privateKey } = await phone.page.evaluate(() =>
        JSON.parse(window.app.secretStorage.getSecret("pace-control-device")),
      );
      expect(textsIn(phone.vault).join()).not.toContain(privateKey);
    }, 300_000);
  });

  it("says sent, then why an answer was refused, and keeps the comments for the next", async () => {
    const box = new Sandbox();
    const phone = await openPhone(box);
    const { session } = box.planned();
    session.type(`pair ${await askToPair(phone, box)}`);
    await phone.tap("Plan to approve");
    await answer(phone, "Request changes", "Use Redis.");
    await phone.shows("Sent. It counts once");
    box.rewrite("task.md", (text) => text.replace("Add the limiter", "Drop the users table"));
    await until(
      () => textsIn(join(box.vault, "pace-devices")).some((text) => /"signature".*\n```/.test(text)),
      PATIENCE,
    );
    session.stop();

    await phone.shows("has changed since the device showed it");
    expect(await phone.page.getByText("Drop the users table").count()).toBe(0);
    await phone.tap("Show the newer version");
    await phone.shows("Drop the users table");
    await phone.shows("Use Redis.");
    const small = await phone.page
      .locator(".pace-device button")
      .evaluateAll((buttons) =>
        buttons
          .filter(({ offsetHeight, offsetWidth }) => Math.min(offsetHeight, offsetWidth) < 44)
          .map(({ outerHTML }) => outerHTML),
      );
    expect(small).toEqual([]);
  });

  it("leads with a blocked task's question, shows it again in the dialog, and lets text be selected", async () => {
    const box = new Sandbox();
    const phone = await openPhone(box);
    const { session } = box.approved({ tasks: Array.from({ length: 20 }, (_, index) => `Step ${index}`) });
    session.pace(["task", "block", "T-020", "--reason", "Which database?"]);
    session.type(`pair ${await askToPair(phone, box)}`);
    await phone.page.locator(".pace-need").tap();
    const question = phone.page.getByText("T-020 is blocked: Which database?");
    expect((await question.boundingBox()).y).toBeLessThan(300);
    expect(await phone.page.locator(".pace-device h1").evaluate((title) => getComputedStyle(title).userSelect)).toBe(
      "text",
    );
    await phone.tap("Answer T-020");
    expect(await phone.page.locator(".modal").innerText()).toMatch(/T-020 Step 19[^]*Which database\?/);
    await phone.page.locator(".modal textarea").fill("Postgres.");
    await phone.tap("Send answer");
    await until(() => (session.stop(), box.read("task.md").includes("[ ] T-020")), PATIENCE);
  });

  it("has progress, editor marks, notes and dashboards before it is paired", async () => {
    const box = new Sandbox();
    box.approved().session.pace(["task", "done", "T-001"]);
    const { page, vault, command, openNote, tap } = await openPhone(box);
    await page.locator(".pace-device-change", { hasText: /Rate-limit.*Executing.*1\/2/ }).waitFor();
    await openNote("projects/shop/task.md");
    await page.locator(".cm-editor .pace-badge", { hasText: "Executing" }).waitFor();

    await command("new-thought");
    await page.getByLabel("Title").fill("Passkeys?");
    await tap("Create");
    await page.locator(".cm-editor", { hasText: "discussing" }).waitFor();
    await command("mark-concluded");
    await until(
      () => /projects: \["shop"\]/.test(box.read(join(box.vault, "thoughts", "Passkeys.md")) ?? ""),
      PATIENCE,
    );
    await until(() => /status: concluded/.test(readFileSync(join(vault, "thoughts", "Passkeys.md"), "utf8")), PATIENCE);
    await command("create-dashboards");
    await until(() => existsSync(join(vault, "dashboards", "PACE home.md")), PATIENCE);
    expect(await page.locator(".notice").allInnerTexts()).toEqual([expect.stringContaining("PACE home.md")]);
  });
});

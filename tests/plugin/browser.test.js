import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { findChromium, launchChromium, openInChromium } from "../support/chromium-host.js";
import { describeUnless } from "../support/requirements.js";
import { planText, Sandbox } from "../support/sandbox.js";

describeUnless(!findChromium() && "Chromium is not installed", "the plugin in a browser", () => {
  let browser;
  beforeAll(async () => ((browser = await launchChromium()), undefined));
  afterAll(() => browser.close());

  async function open(box) {
    const obsidian = await openInChromium(browser, box);
    onTestFinished(obsidian.close);
    await obsidian.command("open-control-center");
    await obsidian.page.locator(".pace-need").waitFor();
    return obsidian;
  }

  async function tabTo(page, name) {
    for (let presses = 0; presses < 40; presses++) {
      await page.keyboard.press("Tab");
      const focused = await page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.innerText);
      if (focused.startsWith(name)) return page.keyboard.press("Enter");
    }
    throw new Error(`Tab never reaches "${name}".`);
  }

  it("takes a comment and an approval from the keyboard alone", async () => {
    const box = new Sandbox();
    const { session } = box.planned();
    const { page } = await open(box);
    await tabTo(page, "Rate-limit the login route\nPlan to approve");
    await page.locator(".pace-tasks").waitFor();
    await tabTo(page, "Comment on T-001");
    await page.keyboard.type("Per account, too.\n");
    await tabTo(page, "Request changes");
    await page.getByText("You requested changes").waitFor();
    expect(session.pace(["status"]).stdout).toContain("On T-001: Per account, too.");
    await tabTo(page, "Approve");
    await page.getByText("Approved in Obsidian").waitFor();
    expect(session.write("src/a.ts").decision).toBe("pass");
  });

  it("keeps a selection through a refresh, marks it, and takes a double click once", async () => {
    const box = new Sandbox();
    const { session } = box.planned();
    const { page } = await open(box);
    await page.locator(".pace-need").click();
    await page.locator(".pace-plan p").first().waitFor();
    await page.evaluate(() => window.find("token bucket"));
    session.write("src/a.ts");
    await page.locator(".pace-denials").waitFor();
    await page.locator(".pace-bubble").click();
    expect(await page.evaluate(() => [...CSS.highlights.get("pace-quote")].map(String))).toEqual(["token bucket"]);
    await page.getByRole("button", { name: "Approve", exact: true }).dblclick({ delay: 200 });
    await page.getByText("Approved in Obsidian").waitFor();
    expect(box.phases()).toEqual(["executing"]);
  });

  it("loads nothing that a plan names, and lets no long text out of sight", async () => {
    const box = new Sandbox();
    const long = "x".repeat(400);
    const prose = `![a](http://127.0.0.1/a.png) <img src="http://127.0.0.1/b.png">\n\n\`\`\`\n${long}\n\`\`\``;
    const plan = planText({ title: long, tasks: [long], scope: [long], checks: [`true ${long}`] });
    box.session().pace(["new"], plan.replace("A token bucket is enough.", prose));
    const { page, requests } = await open(box);
    await page.locator(".pace-need").click();
    await page.locator(".pace-plan pre").waitFor();
    const overflowing = await page.$$eval(".pace-sidebar, .pace-review-scroller, .pace-plan pre", (elements) =>
      elements.filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth).map(({ className }) => className),
    );
    expect(overflowing).toEqual([]);
    expect(requests).toEqual([]);
  });
});

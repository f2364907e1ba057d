import { join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { findChromium, launchChromium, openInChromium } from "../support/chromium-host.js";
import { describeUnless } from "../support/requirements.js";
import { planText, put, Sandbox } from "../support/sandbox.js";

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

  it("takes no second click on the button that takes another's place, and keeps the keyboard in the review", async () => {
    const box = new Sandbox();
    const { session } = box.approved({ checks: [] });
    session.pace(["task", "done", "T-001", "T-002"]);
    const { page } = await open(box);
    const inReview = () => page.waitForFunction(() => document.activeElement.closest(".pace-review"));
    await page.locator(".pace-need").press("Enter");
    await inReview();
    await page.evaluate(() => {
      const clickAgain = () => document.querySelector("[data-key=close-change]")?.click();
      new MutationObserver(clickAgain).observe(document.querySelector(".pace-answers"), { childList: true });
    });
    await page.getByRole("button", { name: "Sign off", exact: true }).press("Enter");
    await page.locator("[data-key=close-change]:not([aria-disabled])").waitFor();
    await inReview();
    expect(box.phases()).toEqual(["verified"]);
  });

  it("marks the occurrence that was dragged over, and offers no bubble until the drag ends", async () => {
    const box = new Sandbox();
    const session = box.session();
    session.pace(["new"], planText().replace("A token bucket is enough.", "Fill the cache and then drop the cache."));
    const { page } = await open(box);
    await page.locator(".pace-need").click();
    const { x, y, width, height } = await page.locator(".pace-detail p").evaluate(({ firstChild }) => {
      const range = new Range();
      range.setStart(firstChild, firstChild.data.lastIndexOf("the cache"));
      range.setEnd(firstChild, firstChild.length - 1);
      return range.getBoundingClientRect().toJSON();
    });
    await page.mouse.move(x + 1, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width, y + height / 2, { steps: 4 });
    expect(await page.locator(".pace-bubble").count()).toBe(0);
    await page.mouse.up();
    await page.locator(".pace-bubble").click();
    expect(await page.evaluate(() => [...CSS.highlights.get("pace-quote")][0].startOffset)).toBe(29);
    await page.keyboard.type("Which one?\n");
    await page.getByRole("button", { name: "Request changes (1)" }).click();
    await page.getByText("You requested changes").waitFor();
    expect(session.pace(["status"]).stdout).toMatch(/"the cache" \(occurrence 2, after ".*then drop"\)/);
  });

  it("moves through the code by keys, and keeps the reader's place in code and in output while the agent writes", async () => {
    const box = new Sandbox();
    const { session } = box.approved({ checks: ["seq 200; false"] });
    const lines = Array.from({ length: 60 }, (_, index) => `step(${index + 1});\n`).join("");
    const write = (file) => put(join(box.repo, `src/m${String(file).padStart(2, "0")}.ts`), lines);
    session.tool("Bash", { command: "node make.js" }, () => Array.from({ length: 30 }, (_, file) => write(file)));
    session.pace(["task", "done", "T-001", "T-002"]);
    session.pace(["verify"]);
    session.fire("StopFailure", { error: "rate_limit" });
    const { page } = await open(box);
    await page.locator(".pace-need").click();
    const output = page.locator(".pace-result pre");
    await output.evaluate((element) => (element.scrollTop = 120));
    box.planned({ title: "Add search" });
    await page.locator(".pace-need", { hasText: "Add search" }).waitFor();
    expect(await output.evaluate(({ scrollTop }) => scrollTop)).toBe(120);

    await page.setViewportSize({ width: 1440, height: 800 });
    await page.getByRole("tab", { name: "Code" }).click();
    await page.getByRole("button", { name: "All files" }).click();
    await page.getByText("30 files").waitFor();
    await page.locator(".pace-group-heading").waitFor({ state: "detached" });
    expect(await page.locator(".pace-lines").count()).toBeLessThan(10);
    for (const key of ["]", "]", "]", "j", "ArrowDown", "Shift+ArrowDown", "Enter"]) await page.keyboard.press(key);
    await page.getByText("src/m02.ts · lines 2–3").waitFor();
    await page.keyboard.type("Join these [two].\n");
    await page.keyboard.press("]");
    await page.keyboard.press("p");
    const thread = page.locator(".pace-thread:focus", { hasText: "Join these [two]." });
    const { y } = await thread.boundingBox();
    session.write("src/m00.ts", lines + lines);
    await page.locator('[data-path="src/m00.ts"] [data-line="120"]').waitFor();
    expect((await thread.boundingBox()).y).toBeCloseTo(y, -1);
  });

  it("shows no tooltip over a large element, and marked words legibly in both themes", async () => {
    const box = new Sandbox();
    put(join(box.repo, "src/sum.ts"), "export const total = first + second; // of both\n");
    const { session } = box.approved({ checks: [] });
    session.write("src/sum.ts", "export const total = first * second(2); // of each\n");
    session.pace(["task", "done", "T-001", "T-002"]);
    const { page } = await open(box);
    await page.setViewportSize({ width: 1600, height: 800 });
    await page.locator(".pace-need").click();
    await page.locator("mark[data-token=operator]").first().waitFor();
    for (const large of [".pace-file-list", ".pace-composer textarea"]) {
      await page.locator(large).hover();
      expect(await page.locator(".tooltip").count()).toBe(0);
    }
    await page.getByRole("button", { name: "New project" }).hover();
    expect(await page.locator(".tooltip").count()).toBe(1);

    for (const theme of ["theme-light", "theme-dark"]) {
      await page.evaluate((name) => (document.body.className = name), theme);
      const ratios = await page.$$eval(".pace-code mark", (marks) => {
        const canvas = new OffscreenCanvas(1, 1).getContext("2d");
        const luminance = (colours) => {
          for (canvas.fillStyle of colours) canvas.fillRect(0, 0, 1, 1);
          const [r, g, b] = Array.from(
            canvas.getImageData(0, 0, 1, 1).data,
            (value) => ((value / 255 + 0.055) / 1.055) ** 2.4,
          );
          return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
        };
        const behind = (element) =>
          element ? [...behind(element.parentElement), getComputedStyle(element).backgroundColor] : [];
        return marks.map((mark) => {
          const [back, text] = [luminance(behind(mark)), luminance([getComputedStyle(mark).color])];
          return Math.max(back / text, text / back);
        });
      });
      expect(Math.min(...ratios)).toBeGreaterThan(4.5);
    }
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

// The built plugin in Chromium, opening the review of a change of 200 files and 10,000 changed lines.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { print } from "../scripts/print.mjs";

const [FILES, LINES_EACH, EVERY, OPENINGS] = [200, 200, 8, 5];
const SELF = fileURLToPath(import.meta.url);

/** Times are in milliseconds. Undefined without Chromium. It has a process of its own, as it replaces the environment. */
export function measureReview() {
  return JSON.parse(execFileSync(process.execPath, [SELF], { encoding: "utf8" })) ?? undefined;
}

/** With `edited`, every eighth line differs: 25 removed and 25 added. */
function sourceOf(file, edited) {
  const lineOf = (_, line) =>
    `export const step${line} = (order: Order) => total(order, "${edited && line % EVERY === 0 ? "cents" : "euros"}", ${file});\n`;
  return Array.from({ length: LINES_EACH }, lineOf).join("");
}

async function measure() {
  const { findChromium, launchChromium, openInChromium } = await import("../tests/support/chromium-host.js");
  const { put, Sandbox } = await import("../tests/support/sandbox.js");
  if (!findChromium()) return null;
  (await import("../tests/support/stand-in.js")).enterTemporaryHome();

  const paths = Array.from({ length: FILES }, (_, file) => `src/part-${file % 10}/module-${file}.ts`);
  const box = new Sandbox({ files: Object.fromEntries(paths.map((path, file) => [path, sourceOf(file, false)])) });
  const { session } = box.approved();
  for (const [half, task] of ["T-001", "T-002"].entries()) {
    const rewrite = (path, file) => file % 2 === half && put(join(box.repo, path), sourceOf(file, true));
    session.tool("Bash", { command: "node codemod.js" }, () => paths.forEach(rewrite));
    session.pace(["task", "done", task]);
  }
  const { files } = JSON.parse(session.pace(["diff", "--json"]).stdout);

  const browser = await launchChromium();
  const times = [];
  // Each opening has a fresh page and a fresh host, so that nothing is remembered from the last.
  while (times.length < OPENINGS) {
    const { page, command, close } = await openInChromium(browser, box, { width: 1440, height: 900 });
    await command("open-control-center");
    await page.locator(".pace-change").waitFor();
    // The check of the install, which follows the plugin's start, is no part of opening a review.
    await page.waitForTimeout(2000);
    times.push(await page.evaluate(timeOpening, FILES));
    await close();
  }
  await browser.close();
  const median = (name) => Math.round(times.map((time) => time[name]).sort((one, other) => one - other)[OPENINGS >> 1]);
  return {
    files: files.length,
    lines: files.reduce((sum, { added, removed }) => sum + added + removed, 0),
    firstScreen: median("firstScreen"),
    allListed: median("allListed"),
  };
}

/** From the click in the sidebar until coloured code has been painted, and until every file is on the page. */
async function timeOpening(files) {
  const started = performance.now();
  const painted = async (isThere) => {
    do await new Promise(requestAnimationFrame);
    while (!isThere());
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - started;
  };
  document.querySelector(".pace-change").click();
  return {
    firstScreen: await painted(() => document.querySelector("ins.pace-code [data-token]")),
    allListed: await painted(() => document.querySelectorAll(".pace-file").length === files),
  };
}

if (process.argv[1] === SELF) {
  const figures = await measure();
  print(JSON.stringify(figures));
}

// The built main.js as on a phone: Chromium at 390 px with touch, and no Node. Its vault has no dot-folders.
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { put } from "./sandbox.js";
import { diskOf, loadStandIn, mirrorVault, vaultContents } from "./stand-in.js";

/** WebCrypto needs a secure page. Playwright answers for this one itself, so nothing is fetched. */
const PAGE = "http://localhost/";

export function emptyVault() {
  const vault = join(fs.mkdtempSync(join(tmpdir(), "phone ")), "Wölle");
  fs.mkdirSync(vault);
  return vault;
}

export async function openOnPhone(browser, vault, { language = "en", scale = 1 } = {}) {
  const screen = { viewport: { width: 390, height: 760 }, deviceScaleFactor: scale, hasTouch: true, isMobile: true };
  const page = await browser.newPage(screen);
  page.setDefaultTimeout(40_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  const head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">';
  const body = `<!doctype html><html lang="${language}">${head}<body class="theme-light is-mobile is-phone"></body></html>`;
  await page.route("**", (route) =>
    route.request().url() === PAGE ? route.fulfill({ contentType: "text/html", body }) : route.abort(),
  );
  await page.exposeFunction("disk", diskOf(vault));
  await page.goto(PAGE);

  const stopMirror = await mirrorVault(vault, (...write) =>
    page
      .evaluate((args) => window.app?.outsideWrite(...args), write)
      .catch((error) => page.isClosed() || errors.push(error)),
  );
  const contents = vaultContents(vault);
  // An iPhone knows only -webkit-user-select, and Obsidian lets nothing be selected unless a rule says so.
  await loadStandIn(
    page,
    `body { -webkit-user-select: none }\n${contents.styles.replace(/\suser-select:[^;]*;/g, "")}`,
  );
  await page.evaluate((options) => window.startObsidian({ ...options, disk: window.disk, phone: true }), {
    ...contents,
    language,
  });

  return {
    page,
    command: (id) => page.evaluate((command) => window.runCommand(command), id),
    openNote: (path) => page.evaluate((link) => window.app.workspace.openLinkText(link, "", true), path),
    /** In the dialog, if one is open. */
    async tap(name) {
      const within = (await page.locator(".modal").count()) > 0 ? page.locator(".modal") : page;
      await within.getByRole("button", { name }).first().tap();
    },
    shows: (words) => page.getByText(words).first().waitFor(),
    async close() {
      await stopMirror();
      await page.close();
      if (errors.length > 0) throw errors[0];
    },
  };
}

/**
 * Joins two vaults as a poor sync would: only Markdown outside dot-folders, each file some rounds late and so out of
 * order, and a new file in two halves. Returns the way to stop.
 */
export function syncMarkdown(one, other, roundMs = 100) {
  const agreed = new Map();
  const waits = new Map();
  let seed = 17;
  const delay = () => 1 + ((seed = (seed * 48_271) % 2_147_483_647) % 6);
  const read = (vault, path) => {
    try {
      return fs.readFileSync(join(vault, path), "utf8");
    } catch (error) {
      if (error.code !== "ENOENT") throw error;
    }
  };
  const notesIn = (vault, folder = "") =>
    fs.readdirSync(join(vault, folder), { withFileTypes: true }).flatMap((entry) => {
      if (entry.name.startsWith(".")) return [];
      const path = join(folder, entry.name);
      return entry.isDirectory() ? notesIn(vault, path) : path.endsWith(".md") ? [path] : [];
    });

  function carry(path) {
    const { from, to, left } = waits.get(path);
    const text = read(from, path);
    if (left === 1 && text !== undefined && !agreed.has(path)) put(join(to, path), text.slice(0, text.length >> 1));
    if (left > 0) return waits.set(path, { from, to, left: left - 1 });
    if (text === undefined) fs.rmSync(join(to, path), { force: true });
    else put(join(to, path), text);
    if (text === undefined) agreed.delete(path);
    else agreed.set(path, text);
    waits.delete(path);
  }
  const timer = setInterval(() => {
    for (const path of new Set([...notesIn(one), ...notesIn(other), ...agreed.keys()])) {
      const from = [one, other].find((vault) => read(vault, path) !== agreed.get(path));
      if (from && !waits.has(path)) waits.set(path, { from, to: from === one ? other : one, left: delay() });
    }
    for (const path of [...waits.keys()]) carry(path);
  }, roundMs);
  return () => clearInterval(timer);
}

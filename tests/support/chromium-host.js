// The built main.js in Chromium. Node's modules do not run in a page, so a second copy in jsdom is its door to Node.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { startInJsdom } from "./jsdom-host.js";
import { diskOf, loadStandIn, mirrorVault, vaultContents } from "./stand-in.js";

export function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  return names
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);
}

export function launchChromium() {
  if (!findChromium()) throw new Error("Chromium is not on PATH.");
  return chromium.launch({ executablePath: findChromium() });
}

/** Gives a Playwright page, with `app`, `plugin`, `runCommand` and `openSettings` on its window. Call `close` at the end. */
export async function openInChromium(
  browser,
  box,
  { language = "en", env, width = 1200, height = 800, scale = 1 } = {},
) {
  const page = await browser.newPage({ viewport: { width, height }, deviceScaleFactor: scale });
  page.setDefaultTimeout(20_000);
  const [errors, requests] = [[], []];
  page.on("pageerror", (error) => errors.push(error));
  await page.route("**", (route) => (requests.push(route.request().url()), route.abort()));
  const tell = (...call) => page.evaluate(...call).catch((error) => page.isClosed() || errors.push(error));

  const { window: backstage } = await startInJsdom(box, { env, connect: () => new Promise(() => {}) });
  backstage.plugin.unload();
  const host = await Object.getPrototypeOf(backstage.plugin).connect.call(backstage.plugin);
  await page.exposeFunction("disk", diskOf(box.vault));
  await page.exposeFunction("callHost", async (name, args) => {
    const revive = (arg) =>
      arg?.callback === undefined
        ? arg
        : (...values) => tell(([index, given]) => window.callbacks[index](...given), [arg.callback, values]);
    try {
      return { value: structuredClone(await host[name](...args.map(revive))) };
    } catch (error) {
      return { error: { name: error.name, message: error.message, sentence: error.sentence } };
    }
  });

  const stopMirror = await mirrorVault(box.vault, (...write) =>
    tell((args) => window.app?.outsideWrite(...args), write),
  );
  const contents = vaultContents(box.vault);
  await page.setContent(`<!doctype html><html lang="${language}"><body class="theme-light"></body></html>`);
  await loadStandIn(page, contents.styles);
  await page.evaluate(startInPage, { ...contents, language });

  return {
    page,
    /** Every address that the page has tried to load. */
    requests,
    command: (id) => page.evaluate((command) => window.runCommand(command), id),
    openNote: (path) => page.evaluate((link) => window.app.workspace.openLinkText(link, "", true), path),
    async close() {
      await Promise.all([host.close(), stopMirror()]);
      await page.close();
      backstage.close();
      if (errors.length > 0) throw errors[0];
    },
  };
}

function startInPage(options) {
  window.callbacks = [];
  const pack = (arg) => (typeof arg === "function" ? { callback: window.callbacks.push(arg) - 1 } : arg);
  const call = async (name, ...args) => {
    const { value, error } = await window.callHost(name, args.map(pack));
    if (error !== undefined) throw Object.assign(new Error(), error);
    return value;
  };
  const host = new Proxy({}, { get: (_, name) => (name === "then" ? undefined : call.bind(undefined, name)) });
  return window.startObsidian({ ...options, disk: window.disk, connect: async () => host });
}

// Writes every screen of the built plugin to screenshots/, light and dark. Arguments name the scenes to run, from scenes/all.mjs.
import { mkdirSync } from "node:fs";
import { launchChromium, openInChromium } from "../tests/support/chromium-host.js";
import { openOnPhone } from "../tests/support/phone-host.js";
import { enterTemporaryHome } from "../tests/support/stand-in.js";
import { print } from "./print.mjs";

await import("./build.mjs");
enterTemporaryHome();
mkdirSync("screenshots", { recursive: true });

const browser = await launchChromium();

/** Opens a sandbox's vault. `shoot` takes the window, or the element that a selector names. */
async function open(box, options) {
  const obsidian = await (options?.phone
    ? openOnPhone(browser, box.vault, options)
    : openInChromium(browser, box, options));
  const { page } = obsidian;
  async function shoot(name, selector) {
    for (const theme of ["dark", "light"]) {
      await page.evaluate(
        (chosen) => (document.body.className = document.body.className.replace(/theme-\w+/, `theme-${chosen}`)),
        theme,
      );
      const path = `screenshots/${name}-${theme}.png`;
      await (selector ? page.locator(selector) : page).screenshot({ path });
      print(path);
    }
  }
  return { ...obsidian, shoot };
}

try {
  const scenes = await import("./scenes/all.mjs");
  const wanted = process.argv.slice(2);
  for (const name of wanted.length > 0 ? wanted : Object.keys(scenes)) await scenes[name](open);
} finally {
  await browser.close();
}

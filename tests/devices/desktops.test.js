import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { open } from "../plugin/obsidian.js";
import { until } from "../support/jsdom-host.js";
import { syncMarkdown } from "../support/phone-host.js";
import { Sandbox } from "../support/sandbox.js";

const withWebCrypto = { prepare: (window) => Object.defineProperty(window, "crypto", { value: crypto }) };

/** The laptop, which is `here`, answers for the desk. */
async function paired(desk, laptop) {
  onTestFinished(syncMarkdown(desk.vault, laptop.vault));
  const [there, here] = [await open(desk, withWebCrypto), await open(laptop, withWebCrypto)];

  await here.command("answer-another-computer");
  await here.click("Pair this device", ".pace-device");
  await here.fill("Name of this device", "Laptop");
  await here.click("Show the code");
  const code = await until(() => here.text(".pace-device-code") || false);
  there.window.openSettings();
  await there.shows("None, so nothing is published.");
  await there.click("Confirm a device's code");
  await there.fill("Code", code);
  await until(async () => there.text(".pace-paired").includes("Laptop") || (await there.click("Pair"), false), 60_000);
  return { there, here };
}

describe("two desktops", () => {
  it("pairs in Obsidian, answers for the other computer with no hook running, and unpairs", async () => {
    const [desk, laptop] = [new Sandbox(), new Sandbox()];
    desk.planned();
    const { there, here } = await paired(desk, laptop);

    await here.click("Rate-limit the login route", ".pace-inbox");
    await here.click("Approve", ".pace-device-dock");
    await here.click("Approve");
    await here.shows("Received by the computer.");
    expect(desk.phases()).toEqual(["executing"]);

    const list = join(desk.data, "devices", "devices.json");
    await there.fill("Command to run", "cat >> told");
    await until(() => JSON.parse(readFileSync(list, "utf8")).command === "cat >> told");
    await there.click("Unpair Laptop");
    await here.click("Back", ".pace-device");
    await here.shows("Pair this device", ".pace-device");
    await there.fill("Command to run", "");
    await until(() => !existsSync(list));
  });

  it("keeps a reason that was left unsent for its own change, and offers it for no other", async () => {
    const desk = new Sandbox();
    desk.planned();
    desk.planned({ title: "Add search" });
    const { here } = await paired(desk, new Sandbox());
    const startRejecting = async (title) => {
      await here.click(title, ".pace-inbox");
      await here.shows(title, ".pace-device h1");
      await here.click("Reject", ".pace-device-dock");
      return here.all(".modal textarea")[0].value;
    };
    const dismiss = () => here.all(".modal-bg")[0].click();

    await startRejecting("Rate-limit");
    await here.fill("Reason", "The proxy limits already.");
    dismiss();
    expect(await startRejecting("Add search")).toBe("");
    dismiss();
    expect(await startRejecting("Rate-limit")).toBe("The proxy limits already.");
  });
});

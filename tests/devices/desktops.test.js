import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { open } from "../plugin/obsidian.js";
import { until } from "../support/jsdom-host.js";
import { syncMarkdown } from "../support/phone-host.js";
import { planText, put, Sandbox } from "../support/sandbox.js";

/** The laptop, which is `here`, answers for the desk. */
async function paired(desk, laptop) {
  const stopSync = syncMarkdown(desk.vault, laptop.vault);
  onTestFinished(stopSync);
  const [there, here] = [await open(desk), await open(laptop)];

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
  return { there, here, stopSync };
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

  it("keeps unsent comments through a rename and not for a reused ID, and asks for an update when it must", async () => {
    const [desk, laptop] = [new Sandbox(), new Sandbox()];
    const { session } = desk.planned();
    const { there, here, stopSync } = await paired(desk, laptop);
    await here.click("Rate-limit", ".pace-inbox");
    await here.click("Comment on T-001", ".pace-device");
    await here.fill("Comment", "Use Redis.");
    await here.click("Add comment");
    await there.app.fileManager.renameFile(there.app.vault.getFolderByPath("projects/shop"), "projects/web");
    await here.click("Plan to approve · web", ".pace-inbox");
    await here.shows("Use Redis.", ".pace-device");
    await here.click("Back", ".pace-device");
    expect(session.pace(["revise"], "# Throttle\n- [ ] Other")).toMatchObject({ status: 0 });
    await here.click("Throttle", ".pace-inbox");
    await here.shows("Use Redis.", ".pace-device");

    for (const name of ["task.md", "implementation_plan.md"])
      put(join(desk.vault, "projects", "web", name), "<!-- ARCHIVE -->\n");
    expect(session.pace(["new"], planText({ title: "Add search" }))).toMatchObject({ status: 0 });
    await here.click("Add search", ".pace-inbox");
    await until(() => /Add search/.test(here.text(".pace-device h1")) && !here.text(".pace-device").includes("Redis"));

    for (const title of ["Dark mode", "Export"]) {
      await here.click("Comment on T-", ".pace-device");
      await here.fill("Comment", "Use an index.");
      await here.click("Add comment");
      await here.shows("Use an index.", ".pace-device");
      await here.click("Back", ".pace-device");
      put(join(desk.vault, "projects", "web", "implementation_plan.md"), "<!-- ARCHIVE -->\n");
      const typed = `### CHG-20260101-01: ${title}\n\n- [ ] T-001 Build ${title}\n\n<!-- ARCHIVE -->\n`;
      put(join(desk.vault, "projects", "web", "task.md"), typed);
      await here.click(title, ".pace-inbox");
      await here.shows(title, ".pace-device h1");
      expect(here.text(".pace-device")).not.toContain("Use an index.");
    }

    stopSync();
    const folder = join(laptop.vault, "pace-devices");
    for (const name of readdirSync(folder).filter((each) => each.startsWith("request "))) {
      put(join(folder, name), laptop.read(join(folder, name)).replace('"flags":', '"newField":1,"flags":'));
    }
    await here.click("Back", ".pace-device");
    await here.shows("Update PACE Control here", ".pace-device");
    // The notes arrive one by one.
    await until(() => !here.text(".pace-device").includes("Plan to approve"));
    expect(here.text(".pace-device")).not.toMatch(/on the way|Nothing needs you/);
  });

  it("follows an unpairing in the terminal, and does not call an answer refused that may have counted", async () => {
    const [desk, laptop] = [new Sandbox(), new Sandbox()];
    const { session } = desk.planned();
    const { there, here, stopSync } = await paired(desk, laptop);
    await here.click("Rate-limit", ".pace-inbox");
    await here.click("Approve", ".pace-device-dock");
    stopSync();
    await here.click("Approve");
    await here.shows("Sent.", ".pace-device-dock");
    const [near, far] = [laptop, desk].map(({ vault }) => join(vault, "pace-devices"));
    const answer = readdirSync(near).find((name) => name.startsWith("answer "));
    put(join(far, answer), laptop.read(join(near, answer)));
    await until(() => desk.phases()[0] === "executing");
    session.type("unpair Laptop");
    await there.shows("None, so nothing is published.", ".pace-paired");
    for (const name of readdirSync(near)) rmSync(join(near, name));
    await here.shows("unpaired before the computer said whether the answer counted", ".pace-device-dock");
  });

  it("offers the reason of a refused answer again", async () => {
    const desk = new Sandbox();
    desk.planned();
    const { here } = await paired(desk, new Sandbox());
    await here.click("Rate-limit", ".pace-inbox");
    await here.click("Reject", ".pace-device-dock");
    await here.fill("Reason", "Not before the release.");
    desk.rewrite("task.md", (text) => text.replace("with tests", "with more tests"));
    await here.shows("newer version", ".pace-device-dock");
    await here.click("Reject", ".modal");
    await here.shows("Refused.", ".pace-device-dock");
    await here.click("Show the newer version");
    await here.click("Reject", ".pace-device-dock");
    expect(here.all(".modal textarea")[0].value).toBe("Not before the release.");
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

import { existsSync, readdirSync, readlinkSync } from "node:fs";
import { expect, it } from "vitest";
import { until } from "../support/jsdom-host.js";
import { describeUnless } from "../support/requirements.js";
import { planText, Sandbox } from "../support/sandbox.js";
import { farSide, NO_NAMESPACES } from "./far-side.js";
import { open } from "./obsidian.js";

const NOT_OFFERED_AGAIN = { "pace-control:setup-offered": '"install"' };
const closeDialog = (obsidian) => obsidian.all(".modal-bg").at(-1).click();

describeUnless(NO_NAMESPACES, "a launcher", () => {
  it("leads to a system that Obsidian cannot see, where the plugin installs, approves and removes", async () => {
    const [box, storage] = [new Sandbox({ install: false }), { ...NOT_OFFERED_AGAIN }];
    const far = await farSide(box);
    expect((await far.run("readlink", "/proc/self/ns/pid")).trim()).not.toBe(readlinkSync("/proc/self/ns/pid"));
    const obsidian = await open(box, { storage });

    obsidian.window.openSettings();
    await obsidian.shows(`not installed in ${box.config}`, ".pace-health");
    await obsidian.fill("Launcher", far.launcher);
    await obsidian.click("Use this launcher");
    await obsidian.shows(`not installed in ${far.home}`, ".pace-health");
    await obsidian.click("Set up");
    await obsidian.click("Install");
    await obsidian.shows("The gate is running", ".notice");
    closeDialog(obsidian);
    expect(JSON.parse(await far.run("cat", `${far.home}/.claude/hooks/pace/config.json`)).vault).toBe(far.vault);

    const write = (session) => session.write("src/a.ts").decision;
    await far.agent((session, plan) => session.pace(["new"], plan), planText());
    expect(await far.agent(write)).toBe("deny");
    await obsidian.click("Rate-limit", ".pace-inbox");
    await obsidian.click("Approve", ".pace-dock");
    await obsidian.shows("Executing", ".pace-review");
    expect(await far.agent(write)).toBe("pass");

    // The dialog is up for as long as its hook lives, whose PID means something only over there.
    const dialog = far.agent(
      (session, plan) => session.launch("PermissionRequest", { tool_name: "ExitPlanMode", tool_input: { plan } }).reply,
      "# Cache the prices\n\n## Steps\n\n1. Add the cache\n",
    );
    await obsidian.click("Cache the prices", ".pace-inbox");
    await obsidian.shows("Cache the prices", ".pace-review h1");
    await obsidian.click("Approve", ".pace-dock");
    expect((await dialog).decision).toBe("allow");
    expect([readdirSync(far.root), existsSync(box.config), existsSync(box.repo)]).toEqual([[], false, false]);

    obsidian.command("remove-bridge");
    await obsidian.click("Remove");
    await obsidian.shows(`removed from ${far.home}`, ".notice");
    obsidian.plugin.unload();
    const left = `ls "$TMPDIR" | grep pace-setup; grep -ls 'hos[t].cjs' /proc/[0-9]*/cmdline; true`;
    await until(async () => (await far.run("sh", "-c", left)) === "");
    expect(readdirSync(box.vault).filter((name) => name.includes("mark"))).toEqual([]);
  }, 120_000);

  it("that fails, or leads where the vault is not, is named, and can be taken out again", async () => {
    const box = new Sandbox();
    box.planned();
    const obsidian = await open(box, { language: "zh", storage: { "pace-control:launcher": '"no-such-program -e"' } });
    await obsidian.shows("无法通过“no-such-program -e”启动 Node（spawn no-such-program ENOENT）", ".pace-sidebar");
    obsidian.window.openSettings();
    await obsidian.shows("无法得知门禁是否在运行", ".pace-health");

    const hidden = `unshare --mount sh -c 'cd / && mount -t tmpfs none "$0" && exec "$@"' "${box.vault}"`;
    await obsidian.fill("启动器", hidden);
    await obsidian.click("使用此启动器");
    await obsidian.shows(`在启动器的另一端找不到库 ${box.vault}`, ".pace-health");

    await obsidian.fill("启动器", "");
    await obsidian.click("使用此启动器");
    await obsidian.shows("门禁正在运行", ".pace-health");
    await obsidian.shows("Rate-limit", ".pace-inbox");
  });
});

import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { until } from "../support/jsdom-host.js";
import { findProgram } from "../support/requirements.js";
import { CHECKOUT, put, Sandbox } from "../support/sandbox.js";
import { open } from "./obsidian.js";

/** Puts a git on the PATH of the person's shell alone. It runs `first`, and then the real one. */
function gitOfShell(box, first) {
  const git = join(box.home, "brew", "git");
  put(git, `#!/bin/sh\n${first}\nexec ${findProgram("git")} "$@"\n`);
  chmodSync(git, 0o755);
  put(join(box.home, ".bash_profile"), 'echo "Last login: never"\nPATH="$HOME/brew:$PATH"\n');
}

function verified(box, plan) {
  const { session, id } = box.approved(plan);
  session.write("src/a.ts", "export const a = 2;\n");
  session.pace(["task", "done", "T-001~T-002"]);
  session.pace(["verify"]);
  return id;
}

describe("the bridge's process", () => {
  it("is one, is started again when it dies, and ends with the plugin", async () => {
    const box = new Sandbox();
    box.planned({ title: "Rate-limit\u2028the route" });
    const obsidian = await open(box);
    const { bridges } = obsidian;
    await obsidian.shows("Rate-limit", ".pace-inbox");
    expect(bridges()).toHaveLength(1);

    bridges()[0].kill("SIGKILL");
    await obsidian.shows("connection to the bridge broke (SIGKILL)", ".notice");
    await until(() => bridges().length === 2);
    await obsidian.click("Rate-limit", ".pace-inbox");
    await obsidian.click("Approve", ".pace-dock");
    await obsidian.shows("Executing", ".pace-review");
    // Only the store changes, so only a renewed watch can tell.
    box.session().type("pause 5");
    await obsidian.shows("Paused", ".pace-sidebar");

    obsidian.plugin.unload();
    await obsidian.processesEnd();
    expect(bridges().map(({ signalCode, exitCode }) => signalCode ?? exitCode)).toEqual(["SIGKILL", 0]);
  });

  it("finishes its calls and ends when Obsidian dies, and serves only from where it is installed", async () => {
    const box = new Sandbox();
    box.planned();
    const opening = { ...JSON.parse(box.read(join(box.bridge, "bridge.json"))), vault: box.vault };
    const calls = [["openHost", opening], ["watch"], ["pause", "shop", 5]].map(([method, ...values], id) => {
      const args = method === "watch" ? [{ isCallback: true }] : values.map((value) => ({ value }));
      return `${JSON.stringify({ id, method, args })}\n`;
    });
    const run = async (folder) => {
      const child = spawn(process.execPath, [join(folder, "host.cjs")], { env: box.env });
      child.stdin.write(calls[0]);
      const [opened] = await once(child.stdout, "data");
      child.stdout.destroy();
      child.stdin.end(calls.slice(1).join(""));
      return [JSON.parse(opened).kind, (await once(child, "exit"))[0], box.session().write("src/a.ts").decision];
    };
    expect(await run(join(CHECKOUT, "dist"))).toEqual(["error", 0, "deny"]);
    expect(await run(box.bridge)).toEqual(["result", 0, "pass"]);
  });

  it("runs the git of the person's shell, and shows that it fails in place of a stale pass", async () => {
    const box = new Sandbox();
    const id = verified(box);
    const broken = join(box.home, "broken");
    gitOfShell(box, `[ -e "$HOME/broken" ] && { echo "git-lfs: command not found" >&2; exit 128; }`);
    const obsidian = await open(box);
    await obsidian.click("Rate-limit", ".pace-project");
    await obsidian.shows("Verified", ".pace-review");

    put(broken, "");
    put(join(box.repo, "README.md"), "A pass survives this, but only git can tell.");
    const host = await obsidian.plugin.connect();
    const signingOff = host.signOff("shop", id).finally(() => host.close());
    await expect(signingOff).rejects.toMatchObject({
      message: expect.stringContaining("git-lfs: command not found"),
      sentence: { code: "git-failed" },
    });
    box.rewrite("task.md", (text) => `${text}\n`);
    await obsidian.shows("git-lfs: command not found", ".pace-sidebar");
    await obsidian.shows("git-lfs: command not found", ".pace-review");
    expect(obsidian.text()).not.toMatch(/out of date|Verified/i);

    rmSync(broken);
    await obsidian.shows("Verified", ".pace-sidebar");
  });

  it("answers other calls while a long one waits", async () => {
    const box = new Sandbox();
    const id = verified(box);
    const [hold, held] = ["hold", "held"].map((name) => join(box.home, name));
    gitOfShell(box, `mv "$HOME/hold" "$HOME/held" 2>/dev/null && while [ -e "$HOME/held" ]; do sleep 0.05; done`);
    const obsidian = await open(box);
    const host = await obsidian.plugin.connect();
    obsidian.plugin.unload();
    await obsidian.processesEnd();
    put(join(box.repo, "README.md"), "Git is asked about this.");
    put(hold, "");
    const closing = host.closeChange("shop", id, {});
    await until(() => existsSync(held));
    expect(await host.readHistory("shop")).toEqual([]);
    rmSync(held);
    await closing;
    expect(await host.readHistory("shop")).toMatchObject([{ id }]);
    await host.close();
  });
});

describe("a bridge that cannot serve the plugin", () => {
  it("is named with its cure if it is damaged, and Repair brings the projects back", async () => {
    const box = new Sandbox();
    box.planned();
    rmSync(join(box.bridge, "host.cjs"));
    const obsidian = await open(box);
    await obsidian.shows("The bridge does not start (Error: Cannot find module", ".pace-sidebar");
    expect(obsidian.text(".pace-inbox")).toContain("something may be waiting");
    expect(obsidian.text(".status-bar")).toBe("PACE: projects unreadable");
    await obsidian.click("Repair");
    await obsidian.click("Repair", ".modal");
    await obsidian.shows("Rate-limit", ".pace-inbox");
  });

  it.each([
    ["0.0.1", "until you update the bridge"],
    ["99.0.0", "until you update PACE Control to 99.0.0"],
  ])("writes nothing once release %s is installed over it", async (release, words) => {
    const box = new Sandbox();
    box.planned();
    const obsidian = await open(box);
    await obsidian.click("Rate-limit", ".pace-inbox");
    await obsidian.shows("Rate-limit", ".pace-review h1");
    box.rewrite(join(box.bridge, "bridge.json"), (text) =>
      JSON.stringify({ ...JSON.parse(text), release, build: "0" }),
    );
    await obsidian.click("Approve", ".pace-dock");
    await obsidian.shows(words, ".pace-sidebar");
    expect(box.read("task.md")).not.toContain("APPROVED");
  });

  it("is not needed to read the vault's projects and write notes", async () => {
    const box = new Sandbox();
    box.planned();
    box.cli(["uninstall"]);
    const obsidian = await open(box, { storage: { "pace-control:setup-offered": '"install"' } });
    await obsidian.shows("shop", ".pace-project");
    await obsidian.command("create-dashboards");
    await obsidian.shows("Created", ".notice");
    box.rewrite("task.md", (text) => text.replace("Rate-limit", "Throttle"));
    await obsidian.shows("Throttle", ".pace-project");
    expect(obsidian.text(".notice")).not.toContain("bridge");
  });
});

describe("the plugin's own code", () => {
  it("holds no action, no watcher and no git", () => {
    const [own] = readFileSync(join(CHECKOUT, "main.js"), "utf8").split("function embeddedBridge()");
    expect(own).toContain("pace-sidebar");
    expect(
      ["GIT_OPTIONAL_LOCKS", "ignorePermissionErrors", "events.jsonl"].filter((sign) => own.includes(sign)),
    ).toEqual([]);
  });
});

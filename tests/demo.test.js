import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { DASHBOARDS } from "../hook-bridge/protocol/notes/dashboards";
import { copySources } from "../scripts/copy-sources.mjs";
import { scratchEnvironment } from "../scripts/scratch-environment.mjs";
import { open } from "./plugin/obsidian.js";
import { Sandbox } from "./support/sandbox.js";

describe("npm start", () => {
  const box = new Sandbox({ install: false });
  const cwd = copySources(join(box.root, "clone"), { dependencies: true });
  const start = (...flags) =>
    spawnSync(process.execPath, ["scripts/start.mjs", ...flags], {
      cwd,
      env: { ...box.env, INIT_CWD: box.root },
      encoding: "utf8",
    });

  it("builds a demo with a plan to approve, a queue, a question, code to review, a flagged change and history, and leaves the person's Claude Code alone", async () => {
    expect(start().stdout.match(/Denied|Created|Approved|Allowed/g)).toEqual([
      "Denied",
      "Created",
      "Denied",
      "Approved",
      "Allowed",
      "Created",
    ]);
    const demo = join(cwd, ".demo", readdirSync(join(cwd, ".demo"))[0]);
    const env = { CLAUDE_CONFIG_DIR: join(demo, "home", ".claude") };
    const phases = (name) =>
      JSON.parse(box.cli(["status", "--json"], { cwd: join(demo, name), env }).stdout).changes.map(
        ({ phase }) => phase,
      );
    expect(["shop", "blog", "账本"].map(phases)).toEqual([
      ["on-hold", "executing", "pending", "executing"],
      ["verifying"],
      ["on-hold"],
    ]);
    const blog = (...args) => box.cli(args, { cwd: join(demo, "blog"), env }).stdout;
    expect(blog("diff")).toContain("+  color-scheme: light dark;");
    const history = readFileSync(join(demo, "PACE demo", "projects", "blog", "walkthrough.md"), "utf8");
    const closed = [...new Set(history.match(/CHG-\d+-\d+/g))].sort();
    expect(closed.map((id) => /skip/.test(blog("report", id)))).toEqual([false, false, true]);
    expect(Object.values(DASHBOARDS).filter((path) => !existsSync(join(demo, "PACE demo", path)))).toEqual([]);
    expect(existsSync(box.config)).toBe(false);

    const obsidian = await open({ vault: join(demo, "PACE demo"), env: scratchEnvironment(join(demo, "home")) });
    await obsidian.shows("for each address, or for each account?", ".pace-inbox");
    await obsidian.click("Run the queue", '[data-project="shop"]');
    await obsidian.shows("Lock an account after twenty failures · readyUnlock an account by e-mail · waits", ".modal");
  });

  it("installs the plugin and the hooks with --vault", () => {
    expect(start("--vault", join("My Drive", "Wölle")).status).toBe(0);
    expect(existsSync(join(box.vault, ".obsidian", "plugins", "pace-control", "main.js"))).toBe(true);
    expect(box.session().write("src/a.ts").decision).toBe("deny");
  });
});

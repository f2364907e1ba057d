import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { open } from "../plugin/obsidian.js";
import { put, Sandbox } from "../support/sandbox.js";
import { addFile, patchOf, ScriptedCodex } from "../support/scripted-codex.js";

const THEIRS =
  '{\r\n\t"hooks": {\r\n\t\t"Stop": [{ "hooks": [{ "type": "command", "command": "say codex" }] }]\r\n\t}\r\n}';
const hooksFile = (box) => join(box.env.CODEX_HOME, "hooks.json");
const patchCode = (box) => new ScriptedCodex(box).tool("apply_patch", { command: patchOf(addFile("src/d.ts")) });

describe("pace install --agent codex", () => {
  it("keeps other hooks first, writes no trust, and is undone to the byte while Claude Code stays", () => {
    const box = new Sandbox();
    const before = box.read(join(box.bridge, "config.json"));
    put(hooksFile(box), THEIRS);
    expect(box.cli(["install", "--agent", "codex"]).stdout).toContain("trust PACE's hooks when it asks");
    expect(JSON.parse(box.read(hooksFile(box))).hooks.Stop[0].hooks[0].command).toBe("say codex");
    expect(readdirSync(box.env.CODEX_HOME).sort()).toEqual(["hooks.json", "hooks.json.pace-backup", "skills"]);
    expect(readdirSync(join(box.env.CODEX_HOME, "skills"))).not.toContain("pace");
    expect(patchCode(box).decision).toBe("deny");

    // A shell or an Obsidian that does not know where Codex is still keeps it, and finds it.
    const elsewhere = { env: { CODEX_HOME: "" } };
    expect(box.cli(["install"], elsewhere).stdout).toMatch(/up to date[^]*hooks\.json/);
    box.cli(["uninstall", "--agent", "codex"], elsewhere);
    expect(box.read(hooksFile(box))).toBe(THEIRS);
    expect(readdirSync(box.env.CODEX_HOME)).toEqual(["hooks.json"]);
    expect(box.read(join(box.bridge, "config.json"))).toBe(before);
    expect(box.session().write("src/d.ts").decision).toBe("deny");
  });

  it("leaves Claude Code's settings alone where Codex is the only agent", () => {
    const box = new Sandbox({ install: false });
    put(join(box.config, "settings.json"), "{ broken");
    box.install("--agent", "codex");
    box.install();
    expect(readdirSync(box.config).sort()).toEqual(["hooks", "pace", "settings.json"]);
    expect(patchCode(box).decision).toBe("deny");
    expect(box.cli(["uninstall", "--agent", "claude"]).stdout).toContain("not installed");
    expect(box.cli(["uninstall"]).status).toBe(0);
    expect([hooksFile(box), join(box.bridge, "hook.cjs")].filter(existsSync)).toEqual([]);
    expect(box.read(join(box.config, "settings.json"))).toBe("{ broken");
  });

  it("refuses a hooks.json that Codex cannot read, and an agent that it does not know", () => {
    const box = new Sandbox();
    put(hooksFile(box), '{\n"hooks": {},\n}');
    const { status, stderr } = box.cli(["install", "--agent", "codex"]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/hooks\.json.*line 3/)]);
    expect(readdirSync(box.env.CODEX_HOME)).toEqual(["hooks.json"]);
    expect(box.cli(["uninstall", "--agent", "cursor"]).status).toBe(2);
  });
});

describe("Codex's health", () => {
  it("names hooks that are switched off, trusted as they once were, or gone", () => {
    const box = new Sandbox({ install: false });
    box.install("--agent", "codex");
    const doctor = () => box.cli(["doctor"]).stdout;
    put(
      join(box.env.CODEX_HOME, "config.toml"),
      `[hooks.state."${hooksFile(box)}:stop:0:0"]\ntrusted_hash = "sha256:0"`,
    );
    expect(doctor()).toMatch(/skips the hooks until you trust them[^]*1 problem found.*Codex has not run/);
    put(join(box.repo, ".codex", "config.toml"), "\uFEFF[features]\r\nhooks = false\r\n");
    expect(doctor()).toMatch(/shop.*config\.toml switches Codex's hooks off/);
    put(hooksFile(box), "{}");
    expect(doctor()).toContain("hooks.json does not register the gate");
  });

  it("is offered in the set-up where Codex is found, and the sidebar then asks for trust", async () => {
    const box = new Sandbox();
    put(hooksFile(box), THEIRS);
    const obsidian = await open(box);
    await obsidian.command("check-gate");
    await obsidian.shows("The gate is running.", ".notice");
    await obsidian.command("set-up");
    await obsidian.shows("Gate Codex", ".pace-setup");
    obsidian
      .all(".pace-choice")
      .find(({ textContent }) => textContent.startsWith("Gate Codex"))
      .click();
    await obsidian.shows("hooks.json", ".pace-setup");
    await obsidian.click("Repair", ".modal-button-container");
    await obsidian.shows("The gate is not running in Codex.", ".pace-sidebar");
    expect(obsidian.text(".pace-sidebar")).toContain("until you trust them");
    expect(patchCode(box).decision).toBe("deny");
  });
});

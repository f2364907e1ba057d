// What is this computer's outlasts the program's folder, and can be taken back if its ID does not.
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ScriptedDevice } from "../devices/scripted-device.js";
import { gate } from "../faults/rig.js";
import { open } from "../plugin/obsidian.js";
import { put, Sandbox } from "../support/sandbox.js";
import { addFile, patchOf, ScriptedCodex } from "../support/scripted-codex.js";

/** An approved change with a write, and a second repository that is switched off. */
function used(box) {
  const { session, id } = box.approved();
  session.write("src/a.ts", "export const limit = 5;\n");
  const blog = box.repository("Prøjects/blog", { "a.ts": "", "b.ts": "", "c.ts": "" });
  box.session({ cwd: blog }).type("disable");
  return { session, id, blog };
}

describe("this computer's data", () => {
  it("is all there after the program's folder is deleted and repaired, and after an uninstall", async () => {
    const box = new Sandbox();
    box.install("--agent", "codex");
    const { session, id, blog } = used(box);
    const phone = await ScriptedDevice.paired(box);
    const state = () => [box.status(), box.status(blog), box.cli(["diff", id]).stdout, box.cli(["log"]).stdout];
    const before = state();
    expect(before[2]).toContain("+export const limit = 5;");

    rmSync(box.bridge, { recursive: true });
    // Obsidian knows nothing of CODEX_HOME, and the command names no vault.
    expect(box.cli(["install"], { env: { CODEX_HOME: join(box.home, "elsewhere") } }).status).toBe(0);
    expect(state()).toEqual(before);
    expect(JSON.parse(box.read(join(box.bridge, "config.json"))).agents.codex).toBe(box.env.CODEX_HOME);
    expect(session.type(`unpair ${phone.name}`).reason).toContain("Unpaired");

    const unpaired = state();
    box.cli(["uninstall"]);
    expect(existsSync(box.bridge)).toBe(false);
    box.install();
    expect(state()).toEqual(unpaired);
  });

  it("is guarded as the program is", () => {
    const box = new Sandbox();
    const { session } = box.approved();
    expect(session.write(join(box.data, "install.json"), "{}").reason).toContain("only a person");
    for (const command of [`rm -rf "${box.data}"`, `echo x > "${join(box.data, "devices", "devices.json")}"`]) {
      expect(session.bash(command).reason).toContain("only a person");
    }
  });

  it("is the same for both agents where the folder of hooks is a link", () => {
    const box = new Sandbox({ install: false });
    for (const folder of [box.config, join(box.home, "dotfiles", "hooks")]) mkdirSync(folder, { recursive: true });
    symlinkSync(join(box.home, "dotfiles", "hooks"), join(box.config, "hooks"), "junction");
    for (const agent of ["claude", "codex"]) box.install("--agent", agent);
    box.approved();
    const command = patchOf(addFile("src/new.ts"));
    expect(new ScriptedCodex(box).tool("apply_patch", { command }).decision).toBe("pass");
  });
});

describe("records under a lost ID", () => {
  function loseId(box) {
    for (const folder of [box.bridge, box.data]) rmSync(folder, { recursive: true });
    return box.cli(["install", "--vault", box.vault]).stdout;
  }

  it("are offered, and only a person takes them back; what the person has said since stands", () => {
    const box = new Sandbox();
    const { session, blog } = used(box);
    const second = box.approved({ title: "Second", scope: ["lib/**"] });
    expect(loseId(box)).toMatch(/shop, blog[^]*\/pace recover/);
    expect(box.cli(["doctor"]).stdout).toContain("/pace recover");
    expect(box.phases()).toEqual(["pending", "pending"]);

    expect(session.pace(["recover"]).status).toBe(2);
    expect(box.session({ attended: false }).type("recover").reason).toContain("needs a person");
    expect(gate(session).decision).toBe("deny");

    for (const words of ["approve", "revoke"]) second.session.type(`${words} ${second.id}`);
    expect(session.type("recover").decision).toBe("pass");
    expect(box.phases()).toEqual(["pending", "executing"]);
    expect([gate(session).decision, box.status(blog).gate]).toEqual(["pass", "off"]);
    expect(box.cli(["doctor"]).stdout).not.toContain("recover");
    expect(session.type("recover").reason).toContain("no earlier records");
  });

  it("are offered after Repair in Obsidian", async () => {
    const box = new Sandbox();
    used(box);
    for (const folder of [box.bridge, box.data]) rmSync(folder, { recursive: true });
    const obsidian = await open(box);
    await obsidian.click("Repair", ".pace-sidebar");
    await obsidian.shows("Written outside this vault", ".modal");
    await obsidian.click("Repair", ".modal");
    await obsidian.shows("for shop, blog", ".modal");
    expect(box.phases()).toEqual(["pending"]);
    await obsidian.click("Take them back", ".modal");
    await obsidian.shows("The earlier records are back.");
    expect(box.phases()).toEqual(["executing"]);
  });

  it("are not those of another computer, nor of another install that is in use", () => {
    const box = new Sandbox();
    const { session } = used(box);
    const earlier = box.store;
    loseId(box);
    const journal = join(earlier, "sessions", `${session.id}.jsonl`);
    put(journal, readFileSync(journal));
    expect(box.cli(["doctor"]).stdout).not.toContain("recover");

    // The same paths on another disk.
    renameSync(join(box.root, "Prøjects"), join(box.root, "old"));
    cpSync(join(box.root, "old"), join(box.root, "Prøjects"), { recursive: true });
    expect(loseId(box)).not.toContain("recover");
  });
});

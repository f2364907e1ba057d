import { cpSync, existsSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { approve } from "../../hook-bridge/actions/answers/approve";
import { findProject } from "../../hook-bridge/host/find-project";
import { placesIn } from "../notes/places.js";
import { planText, put, Sandbox } from "../support/sandbox.js";

describe("a project's name", () => {
  it("keeps Chinese letters, and gets a suffix when it is taken", () => {
    const box = new Sandbox();
    const folders = ["一/商店", "二/商店", "笔记"].map((name) => box.repository(name));
    const { session } = box.approved({}, { cwd: folders[0] });
    for (const cwd of folders.slice(1)) box.session({ cwd }).start();

    expect(folders.map((cwd) => box.status(cwd).project)).toEqual(["商店", "商店-2", "笔记"]);
    expect(folders.map((cwd) => box.phases(cwd))).toEqual([["executing"], [], []]);
    expect(folders.map((cwd) => session.write(join(cwd, "src/a.ts")).decision)).toEqual(["pass", "deny", "deny"]);
  });

  it("is that of the folder which PACEflow made", () => {
    const box = new Sandbox();
    put(join(box.vault, "projects/api/task.md"), "### CHG-20260101-01: Old\n- [ ] T-001 Old\n<!-- ARCHIVE -->\n");
    expect(box.status(box.repository("商店 API"))).toMatchObject({ project: "api", changes: [{ title: "Old" }] });
  });
});

describe("a repository in a new place", () => {
  it.each(["shop", "renamed"])("keeps its record as %s, and its approvals wait for the person", (name) => {
    const box = new Sandbox();
    const { id } = box.approved();
    const cwd = join(box.root, name);
    renameSync(box.repo, cwd);
    const session = box.session({ cwd });

    expect(session.write("src/a.ts").decision).toBe("deny");
    expect(box.status(cwd)).toMatchObject({ project: "shop", root: cwd, changes: [{ id, phase: "pending" }] });
    session.type("approve");
    expect(session.write("src/a.ts").decision).toBe("pass");
    expect(readdirSync(join(box.vault, "projects"))).toEqual(["shop"]);
  });

  it.each(["submitted", "typed by hand"])("takes the work on a plan that was %s along", async (how) => {
    const box = new Sandbox();
    const first = box.session();
    const id = "CHG-20260101-01";
    first.start();
    if (how === "submitted") first.pace(["new"], planText({ scope: ["src/**"] }));
    else {
      const typed = `### ${id}: Limits\n\n- [ ] Add it\n\n~~~pace-files\nsrc/**\n~~~\n\n$&`;
      box.rewrite("task.md", (text) => text.replace("<!-- ARCHIVE", typed));
    }
    const approveInObsidian = () => approve(findProject(placesIn(box), "shop"), { door: "obsidian" });
    await approveInObsidian();
    expect(first.write("src/a.ts", "first\n").decision).toBe("pass");
    const cwd = join(box.root, "moved");
    renameSync(box.repo, cwd);

    const session = box.session({ cwd });
    expect(session.write("src/a.ts").decision).toBe("deny");
    await approveInObsidian();
    expect(session.write("src/a.ts", "second\n").decision).toBe("pass");
    expect(session.pace(["diff"]).stdout.match(/^[-+](?:first|second)/gm)).toEqual(["+second"]);
    expect(box.status(cwd).changes).toMatchObject([{ phase: "executing", flags: [] }]);
  });

  it("is a project of its own if it is a copy", () => {
    const box = new Sandbox();
    box.approved();
    const cwd = join(box.root, "shop");
    cpSync(box.repo, cwd, { recursive: true });
    expect(box.status(cwd)).toMatchObject({ project: "shop-2", gate: "closed", changes: [] });
  });

  it.each([true, false])("on a second machine shows the plan as pending (store synced: %s)", (withStore) => {
    const [first, second] = [new Sandbox(), new Sandbox()];
    first.approved();
    cpSync(first.vault, second.vault, { recursive: true, filter: (path) => withStore || path !== first.sharedStore });
    renameSync(first.repo, `${first.repo} is elsewhere`);
    const session = second.session();
    session.start();

    expect(second.status()).toMatchObject({ project: "shop", changes: [{ phase: "pending" }] });
    expect(session.write("src/a.ts").decision).toBe("deny");
    session.type("approve");
    expect(session.write("src/a.ts").decision).toBe("pass");
  });
});

describe("Claude Code started in the vault", () => {
  it.each([false, true])("is not gated there, but the guards and each project hold (under git: %s)", (underGit) => {
    const box = new Sandbox();
    box.planned();
    if (underGit) box.git(["init", "-q"], box.vault);
    for (const name of "abc") put(join(box.vault, `scripts/${name}.js`), "");
    const session = box.session({ cwd: box.vault });

    expect(session.start().silent).toBe(true);
    expect(session.write("scripts/d.js").silent).toBe(true);
    expect(session.write("projects/shop/sketch.canvas").silent).toBe(true);
    expect(session.write(".pace/settings.json").decision).toBe("deny");
    expect(session.edit("projects/shop/task.md", "- [ ] T-001", "<!-- APPROVED -->\n- [ ] T-001").decision).toBe(
      "deny",
    );
    expect(session.write(join(box.repo, "src/a.ts")).decision).toBe("deny");
    expect(box.status(box.artifacts).root).toBe(box.repo);
    expect(readdirSync(join(box.vault, "projects"))).toEqual(["shop"]);
  });

  it("gates a repository that is kept among the vault's projects, and no folder of loose scripts there", () => {
    const box = new Sandbox();
    const cwd = box.repository("My Drive/Wölle/projects/My Tool");
    expect(box.session({ cwd }).write("src/a.ts").reason).toContain("No plan is approved");
    expect(box.approved({}, { cwd }).session.write("src/a.ts").decision).toBe("pass");

    for (const name of "abc") put(join(box.vault, `projects/thesis/${name}.py`), "");
    expect(box.session({ cwd: box.vault }).write("projects/thesis/d.py").silent).toBe(true);
    expect(existsSync(join(box.vault, "projects/thesis/task.md"))).toBe(false);
  });
});

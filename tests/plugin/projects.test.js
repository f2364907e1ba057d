import { existsSync, mkdirSync, readdirSync, renameSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { clone, mergeChanges, repository, sync, SYNCS } from "../places/computers.js";
import { until } from "../support/jsdom-host.js";
import { put, Sandbox } from "../support/sandbox.js";
import { open, reviewing } from "./obsidian.js";

const section = (name) => `[data-project="${name}"]`;
const listed = (obsidian) => obsidian.all(".pace-project").map(({ dataset }) => dataset.project);
const closed = (obsidian) => until(() => obsidian.all(".modal").length === 0);

async function choose(obsidian, action, project = "shop") {
  await obsidian.click(`Actions for ${project}`);
  await obsidian.click(action);
}

describe("the sidebar", () => {
  it("names a project's repository, and each change's branch and checkout", async () => {
    const box = new Sandbox();
    const cwd = join(box.root, "beside");
    box.git(["remote", "add", "origin", "git@github.com:acme/shop.git"]);
    box.git(["worktree", "add", "-qb", "limits", cwd]);
    box.planned({}, { cwd });
    box.planned({ title: "Add search" });
    const obsidian = await open(box);
    expect(obsidian.text(".pace-place")).toBe(`github.com/acme/shop${box.repo}`);
    expect(obsidian.all(".pace-worktree").map(({ textContent }) => textContent)).toEqual(["limits · beside", "main"]);
  });

  it("says where a repository that has gone was, and so does the review", async () => {
    const box = new Sandbox();
    box.planned();
    renameSync(box.repo, `${box.repo}-moved`);
    const obsidian = await reviewing(box);
    for (const screen of [".pace-sidebar", ".pace-review"]) {
      await obsidian.shows(`Its repository is not at ${box.repo}.`, screen);
    }
  });

  it("says of a moved repository's approval where it was given", async () => {
    const box = new Sandbox();
    box.approved();
    renameSync(box.repo, join(box.root, "moved"));
    box.session({ cwd: join(box.root, "moved") }).start();
    const obsidian = await open(box);
    await obsidian.click("Rate-limit", ".pace-project");
    await obsidian.shows(`You approved this for the repository at ${box.repo}.`, ".pace-review");
  });

  it("shows the other projects beside one that cannot be read, which can be renamed", async () => {
    const box = new Sandbox();
    box.planned();
    const name = "x".repeat(300);
    box.rewrite(join(box.store, "projects.json"), (text) => {
      const { projects } = JSON.parse(text);
      return JSON.stringify({ projects: [{ name, roots: [repository(box, "blog")] }, ...projects] });
    });
    const obsidian = await open(box);
    expect(listed(obsidian)).toEqual(["shop", name]);
    expect(obsidian.text(".pace-inbox")).toContain("Rate-limit");
    await choose(obsidian, "Rename project", name);
    await obsidian.fill("Name", "blog");
    await obsidian.click("Rename");
    await until(() => listed(obsidian).join() === "blog,shop");
  });
});

describe("renaming a project", () => {
  it.each([
    [
      "in its menu",
      async (obsidian) => {
        await choose(obsidian, "Rename project");
        await obsidian.fill("Name", "Taken");
        await obsidian.click("Rename");
        await obsidian.shows("named taken already", ".modal");
        await obsidian.fill("Name", "Web Shop");
        await obsidian.click("Rename");
      },
    ],
    [
      "in the file explorer",
      ({ app }) => app.fileManager.renameFile(app.vault.getFolderByPath("projects/shop"), "projects/web-shop"),
    ],
  ])("%s keeps its approvals, its sessions and its notes", async (_, rename) => {
    const box = new Sandbox();
    const { session } = box.approved();
    mkdirSync(join(box.vault, "projects/taken"));
    put(join(box.vault, "knowledge/Pools.md"), "---\nsummary: Keep them small\nprojects: [shop]\n---\n");
    const obsidian = await open(box);
    await rename(obsidian);
    await until(() => listed(obsidian).join() === "web-shop");
    await obsidian.shows("Executing", section("web-shop"));

    expect(session.write("lib/outside-the-scope.ts").decision).toBe("pass");
    expect(box.session().start().context).toMatch(/in web-shop[^]*Pools/);
    expect(readdirSync(join(box.vault, "projects"))).toEqual(["taken", "web-shop"]);
    expect(box.read("../web-shop/web-shop.md")).toContain("projects/web-shop/task");
    expect(box.read("../web-shop/shop.md")).toBeUndefined();
  });
});

describe("a wrong link", () => {
  it("is mended by Relink, which leaves the other project unlinked and moves no approval", async () => {
    const box = new Sandbox();
    const { session } = box.approved();
    const cwd = repository(box, "right/shop");
    box.session({ cwd }).start();
    const obsidian = await open(box);
    await choose(obsidian, "Relink to another repository");
    await obsidian.fill("Repository folder", cwd);
    await obsidian.click("Relink");
    await obsidian.shows("is linked to the project shop-2", ".modal");
    await obsidian.click("Link it anyway");
    await obsidian.shows("Not linked", section("shop-2"));

    expect(box.status(cwd)).toMatchObject({ project: "shop", changes: [{ phase: "pending" }] });
    expect(session.write("src/a.ts").decision).toBe("deny");
    expect(box.status().project).toBe("shop-3");
  });

  it("is undone by Unlink, and does not come back by itself", async () => {
    const box = new Sandbox();
    const { session } = box.approved();
    const tasks = box.read("task.md");
    const obsidian = await open(box);
    await choose(obsidian, "Unlink the repository");
    await obsidian.click("Unlink");
    await obsidian.shows("Not linked", section("shop"));
    expect(session.write("src/a.ts").decision).toBe("deny");
    expect([box.status().project, box.read("task.md")]).toEqual(["shop-2", tasks]);
  });
});

describe("a new project", () => {
  it("is not saved under an unfit name, nor for a doubtful folder without a second click", async () => {
    const box = new Sandbox();
    const obsidian = await open(box);
    for (const [folder, name, message] of [
      [box.repo, "x".repeat(300), "50 characters at most"],
      [box.repo, "../..", "a letter or a digit"],
      [box.repo, "NUL", "Windows cannot"],
      ["~", "", "is your home folder"],
      [box.vault, "", "is this vault"],
      [dirname(box.repo), "", "is a folder of repositories"],
    ]) {
      obsidian.command("new-project");
      await obsidian.fill("Repository folder", folder);
      await obsidian.fill("Name", name);
      await obsidian.click("Create");
      await obsidian.shows(message, ".modal");
      await until(() => obsidian.all(".modal").length === 1);
      await obsidian.click("Cancel");
      await closed(obsidian);
    }
    expect([existsSync(join(box.store, "projects.json")), existsSync(join(box.vault, "projects"))]).toEqual([
      false,
      false,
    ]);
  });
});

describe.each(SYNCS)("two computers that allot one ID, synced %s", (_, withStore) => {
  it("both go on under their approvals after one click", async () => {
    const [a, b] = [new Sandbox(), new Sandbox()];
    a.session().start();
    sync(a, b, withStore);
    const cwd = clone(b, a.repo, "elsewhere/shop");
    const first = a.approved();
    const second = b.approved({ title: "Add search", tasks: ["Index it", "Query what T-001 made"] }, { cwd });
    second.session.write("src/search.ts");
    mergeChanges(a, b);
    expect([first, second].map(({ session }) => session.write("src/a.ts").decision)).toEqual(["deny", "deny"]);

    const obsidian = await open(b);
    await obsidian.click("Renumber one");
    await until(() => !obsidian.text(section("shop")).includes("twice"));
    sync(b, a, withStore);

    const renumbered = second.id.replace(/01$/, "02");
    expect(second.session.write("src/a.ts").context).toContain(`${second.id} is ${renumbered}, T-001 is T-003`);
    expect(b.read("implementation_plan.md")).toContain(`${renumbered} Add search #change [tasks:: T-003~T-004]`);
    expect(second.session.bash("pace task done T-003 T-004 && pace verify && pace close").stdout).toContain(
      `Closed ${renumbered}`,
    );
    expect(b.read("walkthrough.md")).toContain("src/search.ts");
    expect(first.session.write("src/a.ts").decision).toBe("pass");
    expect(a.cli(["doctor"]).status).toBe(0);
  });
});

describe("a vault that has Projects/ and Dashboards/", () => {
  // The links make both spellings lead to one folder, as a disk that ignores case does.
  it.each([true, false])(
    "has marks, a live review, Approve and queries (one folder for both cases: %s)",
    async (both) => {
      const box = new Sandbox();
      for (const name of ["Projects", "Dashboards", "Knowledge"]) put(join(box.vault, name, "Mine.md"), "");
      const alias = () =>
        both &&
        ["Projects", "Dashboards"].forEach((name) => {
          const link = join(box.vault, name.toLowerCase());
          if (!existsSync(link)) symlinkSync(name, link);
        });
      box.artifacts = join(box.vault, "Projects", "shop");
      box.planned();
      const obsidian = await open(box);
      alias();

      await obsidian.openNote("Projects/shop/task.md");
      await obsidian.shows("Pending", ".pace-mark-change");
      await obsidian.click("Rate-limit", ".pace-inbox");
      await obsidian.shows("Add the limiter", ".pace-review");
      box.rewrite("task.md", (text) => text.replace("the limiter", "the throttle"));
      await obsidian.shows("throttle", ".pace-review");
      await obsidian.click("Approve", ".pace-dock");
      await until(() => box.phases()[0] === "executing");

      obsidian.command("open-dashboard");
      await until(() => obsidian.app.workspace.getActiveFile()?.path === "Dashboards/PACE home.md");
      const queries = ["home.md", "tasks.md", "projects.base"]
        .map((name) => box.read(`../../Dashboards/PACE ${name}`))
        .join();
      expect(queries).toMatch(
        /\[\[Dashboards\/[^]*FROM "Projects"[^]*FROM "Knowledge"[^]*\/\^Projects[^]*inFolder\("Projects"\)/,
      );
      expect(queries).not.toMatch(/["^[](?:projects|dashboards|knowledge)["/\\]/);
      expect(box.read("shop.md")).toContain("Projects/shop/task");
    },
  );
});

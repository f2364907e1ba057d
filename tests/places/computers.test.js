import { cpSync, existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { put, Sandbox } from "../support/sandbox.js";
import { clone, filesIn, mergeChanges, repository, sync, SYNCS, twoComputers } from "./computers.js";

describe.each(SYNCS)("two computers, synced %s", (_, withStore) => {
  it("give each of two repositories named shop its own plans, in whichever order they are opened", () => {
    const [a, b] = twoComputers();
    const acme = repository(a, "acme/shop", "git@github.com:acme/shop.git");
    const hobby = repository(a, "hobby/shop");
    a.planned({ title: "For acme" }, { cwd: acme });
    a.planned({ title: "For the hobby" }, { cwd: hobby });
    sync(a, b, withStore);

    const opened = [
      clone(b, hobby, "one/shop"),
      clone(b, acme, "fork/shop", "https://github.com/me/shop"),
      clone(b, acme, "work/acme-shop", "https://me:token@github.com/Acme/shop", "--depth=1"),
    ].map((cwd) => {
      b.session({ cwd }).start();
      const { project, changes } = b.status(cwd);
      return [project, ...changes.map(({ title }) => title)];
    });
    expect(opened).toEqual([["shop-2", "For the hobby"], ["shop-3"], ["shop", "For acme"]]);
    expect(JSON.stringify(filesIn(b.vault))).not.toContain("me:token");
  });

  it.each(["overwrites", "merges"])("part two repositories named shop that a first sync %s", (how) => {
    const [a, b] = twoComputers();
    const [acme, hobby] = [repository(a, "acme/shop"), repository(b, "hobby/shop")];
    a.approved({ title: "For acme" }, { cwd: acme });
    b.approved({ title: "Given up" }, { cwd: hobby }).session.pace(["abandon", "--reason", "Not now"]);
    const { session } = b.approved({ title: "For the hobby" }, { cwd: hobby });
    session.pace(["task", "done", "T-003"]);
    if (how === "merges") mergeChanges(b, a);
    sync(a, b, withStore);

    expect(b.cli(["doctor"], { cwd: hobby }).stdout).toContain("belongs to a different repository of the same name");
    expect(session.write("src/a.ts").decision).toBe("deny");
    const { context } = b.session({ cwd: hobby }).start();
    expect([context.includes("For the hobby"), context.includes("For acme")]).toEqual([true, false]);
    expect(b.status(hobby)).toMatchObject({
      project: "shop-2",
      changes: [{ title: "For the hobby", phase: "executing" }],
    });
    expect(session.write("src/a.ts").decision).toBe("pass");
    const own = filesIn(join(b.vault, "projects", "shop-2"));
    expect(own["walkthrough.md"]).toContain("Given up");
    if (how === "merges") expect(own["task.md"]).toContain("[x] T-003");
    expect(b.cli(["doctor"], { cwd: hobby }).stdout).not.toContain("different repository");

    sync(b, a, false);
    a.session({ cwd: acme }).start();
    expect(a.status(acme)).toMatchObject({ project: "shop", changes: [{ title: "For acme", phase: "executing" }] });
  });

  it("share the project of one repository that both opened before they synced", () => {
    const [a, b] = twoComputers();
    const acme = repository(a, "acme/shop");
    const cwd = clone(b, acme, "work/shop");
    b.git(["remote", "remove", "origin"], cwd);
    a.planned({ title: "For acme" }, { cwd: acme });
    b.session({ cwd }).start();
    sync(a, b, withStore);
    b.session({ cwd }).start();
    expect(b.status(cwd)).toMatchObject({ project: "shop", changes: [{ title: "For acme" }] });
  });

  it("keep their approvals, evidence, sessions and locks apart, and write no store file in common", () => {
    const [a, b] = twoComputers();
    const cwd = clone(b, a.repo, "elsewhere/shop");
    const { session, id } = a.approved({ tasks: ["Add it"], checks: ["test -f src/new.ts"] });
    session.write("src/new.ts");
    session.bash("pace task done T-001 && pace verify");
    put(join(a.store, "projects/shop/lock/held"), "");
    sync(a, b, withStore);
    rmSync(join(a.store, "projects/shop/lock"), { recursive: true });
    const carried = withStore ? filesIn(b.sharedStore) : {};

    const other = b.session({ cwd, id: session.id });
    expect(other.write("src/a.ts").reason).toContain(`${id} "Rate-limit the login route" waits`);
    other.type(`approve ${id}`);
    expect(b.phases(cwd)).toEqual(["verifying"]);
    expect(other.pace(["verify", id]).status).toBe(1);
    expect(filesIn(b.sharedStore)).toMatchObject(carried);

    sync(b, a, withStore);
    expect([a.phases(), b.phases(cwd)]).toEqual([["verified"], ["verifying"]]);
  });

  it("follow a rename that the other made", () => {
    const [a, b] = twoComputers();
    const { session } = b.approved();
    sync(b, a, withStore);
    renameSync(a.artifacts, join(a.vault, "projects", "Web Shop"));
    sync(a, b, withStore);

    expect(session.write("src/a.ts").decision).toBe("pass");
    expect(b.session().start().context).toContain("in Web Shop");
    expect(session.bash("pace task done T-001 T-002 && pace verify && pace close").stdout).toContain("Closed");
    expect(readdirSync(join(b.vault, "projects"))).toEqual(["Web Shop"]);
  });
});

describe("a second computer", () => {
  it("makes no files for a project whose plan has not arrived yet", () => {
    const [a, b] = [new Sandbox(), new Sandbox()];
    a.planned();
    cpSync(a.artifact("linked repository.md"), b.artifact("linked repository.md"));
    const cwd = clone(b, a.repo, "elsewhere/shop");
    expect(b.session({ cwd }).write("src/a.ts").reason).toContain(`${b.artifacts} is missing task.md`);
    expect(existsSync(b.artifact("task.md"))).toBe(false);
  });
});

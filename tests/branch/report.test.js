import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { treeOf } from "../work/work.js";
import { addLimiter, closed, team } from "./branch.js";

describe("a closed change on its branch", () => {
  it("has a true report through a commit, a rebase, a second change and a squash", () => {
    const { box, git, commit, pace, pushToMain, squash, save } = team();
    git("switch -qc limits");
    const { session, id } = closed(box, addLimiter);
    const report = () => pace("report").stdout;
    expect(report()).toMatch(
      /passed on code that is in no commit yet: `\w+` with uncommitted changes to `src\/limiter.js`/,
    );
    expect(report()).toMatch(/Approved by Ada Lovelace on \d{4}-\d\d-\d\d \d\d:\d\d, with \/pace approve/);
    const first = commit();
    expect(report()).toContain(`passed on exactly \`${first}\``);

    pushToMain("src/b.js", "BROKEN\n");
    git("rebase -q origin/main");
    expect(report()).toContain("out of date. Changed since they ran: `src/b.js`.");
    expect(report()).not.toContain("passed");
    expect(session.bash(`pace verify ${id}`)).toMatchObject({
      decision: "allow",
      status: 1,
      stdout: expect.stringContaining("asks the person to reopen it"),
    });
    expect(report()).toContain(`failed on exactly \`${git("rev-parse --short=12 HEAD")}\``);

    pushToMain("src/b.js", "b\n");
    git("rebase -q origin/main");
    const checks = ["sh check.sh", "true"];
    const second = closed(
      box,
      { Use: (agent) => agent.edit("src/a.js", "a1", "limiter(5)") },
      { title: "Use it", checks },
    );
    const last = commit();
    expect(report()).toMatch(
      /^# 2 changes on `limits`\n\n## Rate-limit[^]*out of date[^]*\n## Use it[^]*passed on exactly/,
    );
    expect(pace("verify").stdout).toMatch(new RegExp(`^${id} passed 1 check[^]*${second.id} passed 2 checks`));
    expect(report().split(`passed on exactly \`${last}\``)).toHaveLength(3);
    expect(pace("prove").stdout).toContain(`${second.id} has nothing to prove`);
    expect(box.phases()).toEqual([]);

    git("push -q origin limits");
    const squashed = squash("limits");
    const repository = treeOf(join(box.repo, ".git"));
    expect(report().split(`merged into main as ${squashed}`)).toHaveLength(3);
    expect(treeOf(join(box.repo, ".git"))).toEqual(repository);

    // What follows on the same branch is another pull request.
    save("src/c.js", "mine\n");
    closed(box, { More: (agent) => agent.edit("src/a.js", "a8", "more()") }, { title: "More" });
    expect(report()).toMatch(/^# More\n/);
  });

  it("is meant only in its own worktree", () => {
    const { box, git, pace } = team();
    const [first, second] = ["one", "two"].map((name) => {
      const cwd = join(box.root, name);
      box.git(["worktree", "add", "-qb", name, cwd]);
      return {
        cwd,
        ...closed(
          box,
          { [name]: (agent) => agent.write(`src/${name}.js`, `${name}();\n`) },
          { title: `Title ${name}`, cwd },
        ),
      };
    });
    box.approved({ title: "Title three" }, { cwd: second.cwd });
    for (const command of ["report", "show", "verify"]) expect(pace(command, first.cwd).stdout).toContain(first.id);
    expect(pace("diff", first.cwd).stdout).toContain("+one();");
    expect(pace("abandon --reason Mine", first.cwd).stderr).toContain("Name the change");
    expect(pace("report").stderr).toContain("There is no change on main.");
    expect(pace(`report ${first.id}`).stdout).toContain("uncommitted changes to `src/one.js`");
    expect(pace(`verify ${first.id}`, second.cwd).stderr).toContain(`${first.id} is on the branch one.`);

    const fresh = box.session({ cwd: first.cwd });
    expect(fresh.type("changes Rename it").message).toContain(`Sent ${first.id} back`);
    fresh.pace(["reply", "1", "Done"]);
    fresh.bash("pace verify && pace close");
    git("add -A", first.cwd);
    git("commit -qm One", first.cwd);
    git("switch -qc other main", first.cwd);
    expect(fresh.type("undo").reason).toContain("There is no change on other.");
  });

  it("goes along to a branch that is made after it, or renamed", () => {
    const { box, git, commit, pace } = team();
    const { id } = closed(box, addLimiter);
    git("switch -qc later");
    const made = commit();
    expect(pace(`report ${id}`).stdout).toContain(`passed on exactly \`${made}\``);
    git("branch -m renamed");
    expect(pace("report").stdout).toContain(`passed on exactly \`${made}\``);
    git("switch -qc stacked");
    expect(pace("report").stderr).toContain("There is no change on stacked.");
  });

  it("has names as code in its report", () => {
    const { box, pace } = team();
    closed(box, { Drift: (agent) => agent.write("lib/__init__.py", "x = 1\n") });
    expect(pace("report").stdout).toContain("`drift`: Changed outside the scope: `lib/__init__.py`.");
  });

  it("never runs checks that no person approved", () => {
    const { box } = team();
    const { session, id } = box.planned({ checks: ["touch ran"] });
    session.pace(["abandon", "--reason", "No"]);
    for (const command of [`pace verify ${id}`, "pace verify", "pace prove"]) {
      expect(session.bash(command)).toMatchObject({
        decision: "pass",
        status: 1,
        stderr: expect.stringContaining("do not run again"),
      });
    }
    expect(box.read(join(box.repo, "ran"))).toBeUndefined();
  });
});

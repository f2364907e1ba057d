import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { put } from "../support/sandbox.js";
import { addLimiter, closed, finish, LIMITER, team } from "./branch.js";

describe("a change counts as merged", () => {
  let work;
  let branches = 0;
  beforeAll(() => {
    work = team();
    work.git("branch -m main develop");
    work.git("update-ref refs/remotes/origin/develop HEAD");
    work.git("symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/develop");
  });
  const mergedOf = (id) => work.box.status().closed.find((each) => each.id === id).merged;
  const onBranch = (act, branch = `topic-${++branches}`) => {
    work.git(`switch -qC ${branch} develop`);
    const { id } = closed(work.box, { "Do it": act }, { checks: ["true"] });
    work.commit();
    return { id, branch };
  };
  const squash = (branch) => [work.git(`merge -q --squash ${branch}`), work.commit()];
  const writes = (file) => (agent) => agent.write(file, "first();\r\nsecond();\r\n");

  it.each([
    ["by a merge commit", writes("src/one.js"), (branch) => work.git(`merge -q --no-ff --no-edit ${branch}`)],
    ["by a fast-forward", writes('src/größe "b".js'), (branch) => work.git(`merge -q --ff-only ${branch}`)],
    ["if it only removed lines", (agent) => agent.edit("src/a.js", "a2\n", ""), squash],
    ["if it is one binary file", (agent) => agent.write("src/logo.bin", "\0\x01\n\0"), squash],
    [
      "though its file is gone by now",
      writes("src/two.js"),
      (branch) => [squash(branch), work.git("rm -q src/two.js"), work.commit()],
    ],
  ])("%s", (_, act, merge) => {
    const { id, branch } = onBranch(act);
    work.git("switch -q develop");
    expect(mergedOf(id)).toBe(false);
    merge(branch);
    expect(mergedOf(id)).toBe(true);
  });

  it("along with a later change that rewrote it", () => {
    const { id, branch } = onBranch(writes("src/three.js"));
    closed(work.box, { Redo: (agent) => agent.write("src/three.js", "other();\n") });
    work.commit();
    work.git("switch -q develop");
    squash(branch);
    expect(mergedOf(id)).toBe(true);
  });

  it("not because somebody else changed the same line, and is unknown once its branch is gone", () => {
    const { id, branch } = onBranch((agent) => agent.edit("src/a.js", "a5", "ours()"));
    work.git("switch -q develop");
    work.save("src/a.js", "theirs()\n");
    work.commit();
    expect(mergedOf(id)).toBe(false);
    work.git(`branch -qD ${branch}`);
    expect(mergedOf(id)).toBe(null);
  });
});

describe("a change that is reopened", () => {
  it("after a rebase and a later change has only its own lines, and no flag", () => {
    const { box, git, commit, pace, pushToMain } = team();
    git("switch -qc limits");
    const { id } = closed(box, { ...addLimiter, Use: (agent) => agent.edit("src/a.js", "a1", "limiter(5)") });
    commit();
    const later = closed(
      box,
      { Tune: (agent) => agent.edit("src/limiter.js", "return null", "return 0") },
      { title: "Tune" },
    );
    commit();
    pushToMain("src/a.js", "a1\na2\na3\na4\na5\na6\na7\nupstream()\n");
    git("rebase -q origin/main");

    const session = box.session();
    expect(session.edit("src/a.js", "limiter(5)", "limiter(9)").reason).toContain(`Reopen ${id}`);
    finish(session);
    expect(pace(`report ${id}`).stdout).toMatch(/`src\/a.js` \(modified, \+1 −1\)[^]*## Flags\n\nnone/);
    const whose = (place) => JSON.parse(pace(`why ${place} --json`).stdout || "{}");
    expect(["src/a.js:1", "src/a.js:8", "src/limiter.js:5", "src/limiter.js:4"].map(whose)).toMatchObject([
      { change: id, task: "T-002" },
      {},
      { change: later.id },
      { change: id, task: "T-001" },
    ]);
    expect(pace("why src/a.js:8").status).toBe(1);
  });
});

it("proves a closed change on request, after a rebase", () => {
  const { box, git, commit, pace, pushToMain } = team({ settings: { proof: "on-request" } });
  git("switch -qc limits");
  const test = 'require("node:test").test("limits", () => require("node:assert").equal(require("./b.js").most, 5));\n';
  const write = (agent) => [agent.write("src/b.js", "exports.most = 5;\n"), agent.write("src/b.test.js", test)];
  put(join(box.repo, "src/b.js"), "exports.most = Infinity;\n");
  commit();
  closed(box, { Limit: write }, { checks: ["node --test src/b.test.js"] });
  commit();
  pushToMain("lib/d.js", LIMITER);
  git("rebase -q origin/main");
  expect(pace("prove").stderr).toContain("Run `pace verify` first");
  pace("verify");
  expect(pace("prove").stdout).toContain("Proven");
  expect(pace("report").stdout).toMatch(/passed on exactly[^]*Proven/);
});

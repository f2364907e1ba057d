import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { put, Sandbox } from "../support/sandbox.js";

const judge = (session, file_path) =>
  session.fire("PreToolUse", { tool_name: "Write", tool_input: { file_path, content: "" } }).decision;

describe("one project", () => {
  let box, approved;
  const at = (path) => join(box.repo, path);

  beforeAll(() => {
    box = new Sandbox();
    put(at(".gitignore"), "dist/\n/third-party/\n");
    put(at("packages/web/package.json"), "{}");
    box.git(["-c", "protocol.file.allow=always", "submodule", "add", "-q", box.repository("library"), "src/lib"]);
    box.git(["add", "-A"]);
    box.git(["commit", "-qm", "Grow"]);
    box.git(["worktree", "add", "-q", "../beside"]);
    box.git(["worktree", "add", "-q", ".claude/worktrees/inside"]);
    box.git(["-c", "protocol.file.allow=always", "submodule", "update", "-q", "--init"], at("../beside"));
    box.repository("Prøjects/shop/src/nested");
    box.repository("Prøjects/shop/third-party/clone");
    symlinkSync(box.repo, at("../link"));
    symlinkSync(at("src/a.ts"), at("notes.md"));
    symlinkSync(at("src/missing.ts"), join(box.home, "dangling.md"));
    approved = box.approved({ scope: [] }).session;
  });

  it.each([
    ["a subfolder", "src"],
    ["a package of a monorepo", "packages/web"],
    ["a submodule", "src/lib"],
    ["a worktree beside it", "../beside"],
    ["a submodule of that worktree", "../beside/src/lib"],
    ["a worktree inside it", ".claude/worktrees/inside"],
    ["a link to it", "../link"],
  ])("takes in %s", (_, folder) => {
    const file = join(at(folder), "new.ts");
    expect(box.status(at(folder))).toMatchObject({ project: "shop", root: box.repo });
    expect(judge(box.session({ cwd: at(folder) }), file)).toBe("deny");
    expect(judge(box.session(), file)).toBe("deny");
    expect(judge(approved, file)).toBe("pass");
  });

  it("keeps a folder in which git init was run", () => {
    expect(judge(box.session(), at("src/nested/src/a.ts"))).toBe("deny");
    expect(judge(approved, at("src/nested/src/a.ts"))).toBe("pass");
    expect(JSON.parse(approved.bash("cd src/nested && pace status --json").stdout).project).toBe("shop");
  });

  it("leaves a clone that it ignores to be a project of its own", () => {
    expect(judge(approved, at("third-party/clone/src/a.ts"))).toBe("deny");
  });

  it("judges a link by the file behind it", () => {
    expect(judge(box.session(), at("notes.md"))).toBe("deny");
    expect(judge(box.session(), join(box.home, "dangling.md"))).toBe("deny");
  });

  it("asks the file's own checkout what is ignored", () => {
    put(at("../beside/.gitignore"), "generated/\n");
    expect(judge(box.session(), at("../beside/generated/a.ts"))).toBe("pass");
    expect(judge(box.session(), at("../beside/dist/a.ts"))).toBe("deny");
    expect(judge(box.session(), at("generated/a.ts"))).toBe("deny");
  });

  it("follows git on negated patterns, tracked files and the personal ignore file", () => {
    put(at("out/.gitignore"), "\uFEFF*.js\r\n!keep.js\r\n");
    put(at("out/tracked.js"), "");
    box.git(["add", "-f", "out/tracked.js"]);
    put(join(box.home, ".config/git/ignore"), "*.scratch\n");
    const session = box.session({ env: { XDG_CONFIG_HOME: "" } });
    const files = ["out/笔 [1].js", "out/keep.js", "out/tracked.js", "a.scratch"];
    expect(files.map((file) => judge(session, at(file)))).toEqual(["pass", "deny", "deny", "pass"]);
  });

  it("does not open another repository, or its worktree, from here", () => {
    const other = box.repository("other");
    box.git(["worktree", "add", "-q", "../other-topic"], other);
    expect(judge(approved, join(other, "src/a.ts"))).toBe("deny");
    expect(judge(approved, join(box.root, "other-topic/src/a.ts"))).toBe("deny");
    expect(judge(box.session(), join(box.root, "loose/a.ts"))).toBe("pass");
  });

  it("is the same in every worktree of a bare repository", () => {
    box.git(["clone", "-q", "--bare", box.repo, "../site/.bare"]);
    for (const name of ["one", "two"]) box.git(["worktree", "add", "-q", `../${name}`], at("../site/.bare"));
    const { session } = box.approved({}, { cwd: at("../site/one") });
    expect(box.status(at("../site/two")).project).toBe("site");
    expect(judge(session, at("../site/two/src/a.ts"))).toBe("pass");
  });

  it("can be a folder without git, also below a home folder that is under git", () => {
    const cwd = box.repository("Zoë Home/plain");
    rmSync(join(cwd, ".git"), { recursive: true });
    box.git(["init", "-q"], box.home);
    expect(judge(box.session({ cwd }), join(cwd, "src/a.ts"))).toBe("deny");
    const { session } = box.approved({}, { cwd });
    expect(judge(session, join(cwd, "src/a.ts"))).toBe("pass");
    expect(box.status(join(cwd, "src"))).toMatchObject({ project: "plain", root: cwd });
    mkdirSync(join(box.home, "scripts"));
    expect(judge(box.session({ cwd: box.home }), join(box.home, "scripts/a.sh"))).toBe("pass");
  });
});

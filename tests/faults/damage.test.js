import { cpSync, existsSync, mkdirSync, renameSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeAll, describe, expect, it } from "vitest";
import { planText, put, Sandbox } from "../support/sandbox.js";
import { contentsOf, gate, keep } from "./rig.js";

let box, session, id, restore;
beforeAll(() => {
  box = new Sandbox();
  ({ session, id } = box.approved());
  restore = keep(box.vault);
});
afterEach(() => restore());

const doctor = (options) => box.cli(["doctor"], options);
/** Each of these does the damage, and returns the path that a message must name. */
const stored = (name, text) => () => {
  const path = join(name.startsWith("settings") ? box.sharedStore : box.store, name.replace("ID", id));
  put(path, text);
  return path;
};
const edited = (name, edit) => () => {
  box.rewrite(name, edit);
  return box.artifact(name);
};
const above = (name, text) => edited(name, (old) => old.replace(/^### CHG/m, `${text.replace("ID", id)}\n$&`));
const RECORD = "projects/shop/changes/ID.json";

describe("damage that closes the gate", () => {
  const laterLayout = () => {
    mkdirSync(box.artifact("changes"));
    box.rewrite("task.md", (text) => `- [/] [[chg-20260101-01]] Later\n${text}`);
    return box.artifacts;
  };
  it.each([
    ["a torn registry", stored("projects.json", '{"version":2,"proj'), "Restore it, or delete it"],
    ["a newer registry", stored("projects.json", '{"version":3}'), "Update the plugin"],
    ["a wrong setting", stored("settings.json", '{"scope":"tight"}'), '"scope". Correct it'],
    ["an empty receipt", stored(RECORD, ""), "Delete it, and approve"],
    ["a newer receipt", stored(RECORD, '{"version":3}'), "Update the plugin"],
    ["a change's ID twice", above("task.md", "### ID: Twin\n- [ ] T-009 Other"), "appears twice. Remove one"],
    ["an unclosed fence", above("task.md", "```js"), "fence is never closed"],
    ["an unclosed comment", above("implementation_plan.md", "%%"), "comment is never closed"],
    ["Latin-1", edited("task.md", (text) => Buffer.from(`${text}é`, "latin1")), "Save it as UTF-8"],
    ["UTF-16", edited("task.md", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")), "Save it as UTF-8"],
    ["a live part over 5 MB", above("task.md", "x".repeat(5 * 2 ** 20)), "limit of 5 MB"],
    ["a later PACEflow layout", laterLayout, "later PACEflow layout"],
  ])("%s is named with its cure, and no text is touched", (_, damage, cure) => {
    const path = damage();
    const before = contentsOf(box.artifacts);
    const [denial, tick, report] = [gate(session), session.pace(["task", "done", "T-001"]), doctor()];

    expect([denial.decision, tick.status, report.status]).toEqual(["deny", 1, 1]);
    for (const message of [denial.reason, tick.stderr, report.stdout]) {
      expect(message).toContain(path);
      expect(message).toContain(cure);
    }
    expect(contentsOf(box.artifacts)).toEqual(before);
  });

  it("lets prose and a repair through, but not a Write over the history", () => {
    stored("projects.json", "{")();
    expect(gate(session, "README.md").silent).toBe(true);
    expect(session.edit(box.artifact("task.md"), "the limiter", "a limiter").decision).toBe("pass");
    expect(gate(session, box.artifact("task.md")).decision).toBe("deny");
    expect(gate(session, join(box.store, "projects.json")).decision).toBe("deny");
    expect(session.stop().decision).toBe("pass");
  });

  it("never makes a missing vault anew, and stays out of a disabled project", () => {
    rmSync(box.vault, { recursive: true });
    const missing = `The vault ${box.vault} is missing`;
    expect(gate(session).reason).toContain(missing);
    expect(session.bash("echo x > src/a.ts").reason).toContain(missing);
    expect(session.start().message).toContain(missing);
    expect(session.pace(["new"], planText()).stderr).toContain(missing);
    expect(doctor().stdout).toMatch(/is missing\. Mount.*\n1 problem found/);
    for (const note of ["knowledge/a.md", "Inbox.md"])
      expect(session.write(join(box.vault, note)).decision).toBe("deny");
    expect(gate(session, "README.md").silent).toBe(true);

    const cwd = box.repository("off", { ".pace/disabled": "" });
    expect(gate(box.session({ cwd })).silent).toBe(true);
    expect(existsSync(box.vault)).toBe(false);
  });
});

describe("damage that leaves an approval standing", () => {
  const copy = (name) => edited(name, () => box.read("task.md").replace("[ ]", "[x]"));
  const staleLock = (seconds) => () => {
    const path = join(box.store, "projects/shop/lock");
    mkdirSync(path);
    utimesSync(path, seconds, seconds);
    return path;
  };
  it.each([
    ["a stale lock", staleLock(1), "takes it over"],
    ["a lock from a clock that is ahead", staleLock(Date.now() / 1000 + 3600), "takes it over"],
    ["two ARCHIVE lines", edited("task.md", (text) => `${text}\n<!-- ARCHIVE -->\n`), "remove the wrong one"],
    ["no ARCHIVE line", edited("task.md", (text) => text.replace("<!-- ARCHIVE -->", "")), "no ARCHIVE line"],
    ["a task's ID twice", above("task.md", "### CHG-20200101-01: Old\n- [ ] T-002 Old"), "T-002 is used twice"],
    ["an unclosed fence in the findings", edited("findings.md", (text) => `~~~\n${text}`), "Close it"],
    ["a merge conflict", above("task.md", "<<<<<<< HEAD"), "Keep one side"],
    ["a conflict copy", copy("task (Zoë's conflicted copy 2026-01-02).md"), "into task.md, and delete it"],
    ["a conflict copy in the store", stored("projects/shop/changes/ID (1).json", "{}"), "and delete it"],
  ])("%s is found by pace doctor, and work goes on", (_, damage, cure) => {
    const path = damage();
    const { status, stdout } = doctor();
    expect(status).toBe(1);
    expect(stdout.split("\n")).toEqual([expect.stringContaining(path), expect.stringMatching(/^1 problem/), ""]);
    expect(stdout).toContain(cure);
    expect(session.pace(["task", "done", "T-001"]).status).toBe(0);
    expect(gate(session).decision).toBe("pass");
  });

  it("shows each sync tool's copies in pace status, and no note of the person's", () => {
    const copies = [
      "task 2.md",
      "task (1).md",
      "spec-DESKTOP-4F7.md",
      "implementation_plan.sync-conflict-20260102-101010-ABC.md",
      "findings (Conflicted copy Phone 202601021010).md",
    ];
    for (const name of [...copies, "task-ideas.md", "merge conflicts.md", "notes 2.md"]) put(box.artifact(name), "");
    const named = [...box.cli(["status"]).stdout.matchAll(/shop\/(.+): A sync conflict/g)].map(([, name]) => name);
    expect(named.sort()).toEqual(copies.sort());
  });
});

describe("pace doctor", () => {
  it("finds nothing wrong with a sound install", () => {
    expect(session.pace(["doctor"])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^No problem found. Projects checked: shop. Claude Code last ran.*\n$/),
    });
  });

  it("reports every fault at once, from outside a project, and changes nothing", () => {
    const unclosed = edited("walkthrough.md", (text) => `~~~\n${text}`);
    const paths = [stored("settings.json", "{")(), stored(RECORD, "[")(), unclosed()];
    cpSync(box.artifact("task.md"), join(box.repo, "task.md"));
    const before = contentsOf(box.root);
    const { status, stdout } = doctor({ cwd: box.home });

    expect(contentsOf(box.root)).toEqual(before);
    rmSync(join(box.repo, "task.md"));
    expect(status).toBe(1);
    for (const text of [...paths, `${box.repo}: Artifacts are here too`, "4 problems"]) expect(stdout).toContain(text);
  });

  it("names both vaults when PACE_VAULT_PATH differs", () => {
    const { status, stdout } = doctor({ env: { PACE_VAULT_PATH: box.home } });
    expect([status, stdout]).toEqual([
      1,
      expect.stringContaining(`${box.home}, but the installed vault is ${box.vault}`),
    ]);
  });

  it("works with no install, and from a broken one", () => {
    const other = new Sandbox({ install: false });
    expect(other.cli(["doctor"])).toMatchObject({ status: 1, stdout: expect.stringContaining("are not installed") });
    other.install();
    renameSync(join(other.bridge, "hook.cjs"), join(other.home, "hook.cjs"));
    put(join(other.bridge, "config.json"), "{");
    const { status, stdout } = other.session().pace(["doctor"]);
    expect([status, stdout]).toEqual([1, expect.stringMatching(/gate is not running[^]*config\.json is not a valid/)]);
  });
});

describe("limits", () => {
  it("refuses a plan over 1 MB and a payload over 32 MB by name", () => {
    const plan = session.pace(["new"], planText() + "x".repeat(2 ** 20));
    expect(plan).toMatchObject({ status: 1, stderr: expect.stringContaining("limit of 1 MB") });
    const tool_input = { file_path: "src/a.ts", content: "x".repeat(2 ** 25) };
    const write = session.fire("PreToolUse", { tool_name: "Write", tool_input });
    expect(write).toMatchObject({ decision: "deny", reason: expect.stringContaining("limit of 32 MB") });
  });

  it("does not count what is archived", () => {
    box.rewrite("task.md", (text) => text + "Long ago.\n".repeat(600_000));
    expect(gate(session).decision).toBe("pass");
  });
});

it("prunes old session state and drafts when a session starts, and nothing else", () => {
  const file = (path, days) => {
    put(path, "");
    utimesSync(path, Date.now() / 1000 - days * 86_400, Date.now() / 1000 - days * 86_400);
    return path;
  };
  const sessions = (name, days) => file(join(box.store, "sessions", name), days);
  const old = [sessions("a.jsonl", 31), sessions("b.call.json", 3), file(box.artifact(".task.md.123.tmp"), 3)];
  const kept = [sessions("b.jsonl", 29), sessions("folder/x", 99), file(box.artifact("task.md.123.tmp"), 99)];
  utimesSync(join(box.store, "sessions/folder"), 1, 1);
  expect(box.session().start().message).toBeUndefined();
  expect([...old, ...kept].filter((path) => existsSync(path))).toEqual(kept);
});

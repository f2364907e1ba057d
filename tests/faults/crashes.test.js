import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { planText, put, Sandbox } from "../support/sandbox.js";
import { ARTIFACTS, contentsOf, gate, keep, obsidianScript, sabotage } from "./rig.js";

let box, session, id, script;
const states = {};

const run = (args, input, env) =>
  spawnSync(process.execPath, args, { cwd: box.repo, env: { ...session.shellEnv, ...env }, input, encoding: "utf8" });
const cli = (words, input) => (env) => run([join(box.bridge, "pace.cjs"), ...words.split(" ")], input, env);
const obsidian = (name) => (env) => run([script, name, id], "", env);
const typed = (words) => (env) => {
  const payload = session.payload("UserPromptExpansion", { command_name: "pace", command_args: words });
  return run([join(box.bridge, "hook.cjs")], JSON.stringify(payload), env);
};
const texts = () => ARTIFACTS.map((name) => box.read(name)?.replace(/\d\d:\d\d/g, "time"));
const isOpen = () => gate(session).decision === "pass";

/** Strikes at each write in turn, and calls `check` on what is left. */
function atEachWrite(mode, restore, action, check) {
  for (let write = 1; ; write++) {
    restore();
    const result = action(sabotage(`${mode}:${write}`));
    if (!result.stderr.includes("Struck.")) return expect(write).toBeGreaterThan(1);
    for (const lock of ["lock", "projects/shop/lock"].map((name) => join(box.store, name))) {
      if (existsSync(lock)) utimesSync(lock, 1, 1);
    }
    check(result);
  }
}

beforeAll(() => {
  box = new Sandbox();
  script = obsidianScript(box);
  // Without this folder, a vault that has had a project counts as not mounted.
  mkdirSync(join(box.vault, "projects"));
  states.empty = keep(box.vault);
  ({ session, id } = box.planned());
  for (const name of ARTIFACTS)
    box.rewrite(name, (text) => `${text.replace("\n", `\nAbove in ${name}.\n`)}Below in ${name}.\n`);
  put(join(box.repo, "docs/plan.md"), planText({ title: "Imported" }));
  states.pending = keep(box.vault);
  session.type("approve");
  states.executing = keep(box.vault);
  cli("task done T-001 T-002")();
  states.verifying = keep(box.vault);
  cli("verify")();
  states.verified = keep(box.vault);
});

describe("an action that is cut short at any write", () => {
  const revised = planText({ tasks: ["Add the limiter", "Log it"], scope: ["src/**", "lib/**"] });
  const cases = [
    ["approve", "pending", typed("approve")],
    ["revoke", "executing", obsidian("revoke")],
    ["revise", "executing", cli("revise", revised)],
    ["task", "executing", cli("task done T-001")],
    ["pause", "pending", typed("pause")],
    ["verify", "verifying", cli("verify")],
    ["sign-off", "verifying", typed("sign-off")],
    ["close", "verified", cli("close --summary Done")],
    ["abandon", "executing", cli("abandon --reason Dropped")],
    ["finding", "executing", cli("finding", "# Slow query\nIt needs an index.\n")],
  ];
  const withFullDisk = cases.filter(([name]) => ["approve", "task", "close"].includes(name));

  it.each([...cases.map((each) => ["kill", ...each]), ...withFullDisk.map((each) => ["full", ...each])])(
    "(%s) leaves %s safe to run again",
    (mode, _, state, action) => {
      const outcome = () => ({ plan: texts().slice(1, 3), open: isOpen() });
      states[state]();
      const before = outcome();
      expect(action().status).toBe(0);
      const [after, final] = [outcome(), texts()];
      // A task number that was handed out is not handed out again.
      const numberless = (all) => all.map((text) => text.replace(/\[tasks::.*|T-\d+/g, ""));

      atEachWrite(mode, states[state], action, ({ stdout, stderr }) => {
        for (const name of ARTIFACTS)
          expect(box.read(name)).toMatch(new RegExp(`Above in ${name}[^]*Below in ${name}`));
        const now = outcome();
        if (now.open) expect([before, after]).toContainEqual(now);
        // A write that the action can do without, such as the overview's, does not fail it.
        if (mode === "full" && /Approved|\[x\]|Closed/.test(stdout)) expect(texts()).toEqual(final);
        else if (mode === "full")
          expect(stdout + stderr).toMatch(/Wölle\/.+ could not be written .*Free some disk space/);
        expect(action().status).toBe(0);
        expect(numberless(texts())).toEqual(numberless(final));
      });
    },
  );

  it.each([
    ["the first plan", "empty", cli("new", planText())],
    ["an import", "pending", cli("import docs/plan.md")],
  ])("keeps the gate closed on %s, and gives no ID twice", (_, state, action) => {
    atEachWrite("kill", states[state], action, () => {
      expect(isOpen()).toBe(false);
      expect(action().status).toBe(0);
      const ids = box.read("implementation_plan.md").match(/^### CHG-\S+|T-\d+/gm);
      expect(ids).toEqual([...new Set(ids)]);
    });
  });

  it.each([
    ["new", "pending", cli("new", planText()), /implementation_plan\.md:\d+: CHG-\S+ has no tasks in task\.md\. Add/],
    ["close", "verified", cli("close"), /task\.md: Closing CHG-\S+ was interrupted\. Run `pace close CHG-/],
  ])("is found by pace doctor: %s", (_, state, action, message) => {
    const said = [];
    atEachWrite("kill", states[state], action, () => said.push(box.cli(["doctor"])));
    expect(said).toContainEqual(expect.objectContaining({ status: 1, stdout: expect.stringMatching(message) }));
  });

  it("leaves each artifact in the repository or the vault, and moves the rest next time", () => {
    states.pending();
    const original = texts();
    const parked = join(box.root, "parked");
    renameSync(box.artifacts, parked);
    const restore = () => {
      rmSync(box.artifacts, { recursive: true, force: true });
      for (const name of ARTIFACTS) put(join(box.repo, name), box.read(join(parked, name)));
    };
    atEachWrite("kill", restore, obsidian("move"), () => {
      expect(obsidian("move")().status).toBe(0);
      expect(texts()).toEqual(original);
      expect(ARTIFACTS.filter((name) => existsSync(join(box.repo, name)))).toEqual([]);
    });
  });
});

it("keeps what a person saves while an action is writing the same file", () => {
  states.executing();
  expect(cli("task done T-001")(sabotage(`save:${box.artifact("task.md")}`)).status).toBe(0);
  expect(box.read("task.md")).toMatch(/\[x\] T-001[^]*Typed just now/);
});

describe("an undo that is killed at any write", () => {
  it("loses nothing: typed again it finishes, and a redo brings every file back", () => {
    states.executing();
    session.write("src/a.ts", "export const a = 5;\n");
    session.write("src/new.ts", "export const made = true;\n");
    cli("task done T-001")();
    put(join(box.repo, "src/b.ts"), "The person's.\n");
    const sources = () => contentsOf(join(box.repo, "src"));
    const [written, restorers] = [sources(), [box.vault, join(box.repo, "src")].map(keep)];
    session.type("undo");
    const undone = sources();
    expect(undone).not.toEqual(written);

    atEachWrite(
      "kill",
      () => restorers.forEach((restore) => restore()),
      typed("undo"),
      () => {
        session.type("undo");
        const drafts = Object.keys(sources()).filter((path) => path.endsWith(".tmp"));
        expect([drafts, sources(), box.read("task.md")]).toEqual([[], undone, expect.stringContaining("[ ] T-001")]);
        session.type("redo");
        expect(sources()).toEqual(written);
      },
    );
  });
});

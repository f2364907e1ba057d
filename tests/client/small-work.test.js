import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { bash, describeWithTerminal, openTerminal, submit, write } from "../support/real-client.js";
import { planText, put, Sandbox } from "../support/sandbox.js";
import { treeOf, workingFiles } from "../work/work.js";

const read = (file_path) => ({ tool: "Read", input: { file_path } });
const edit = (file_path, old_string, new_string) => ({ tool: "Edit", input: { file_path, old_string, new_string } });

describeWithTerminal("work with little ceremony, in the real client", () => {
  it("fixes a typo through /pace quick, and denies the next turn's write", async () => {
    const box = new Sandbox();
    const [typo, other] = ["a.ts", "other.ts"].map((name) => join(box.repo, "src", name));
    const terminal = await openTerminal(box, {
      turns: [read(typo), edit(typo, "= 1", "= 2"), "It is fixed.", write(other), "I need a plan."],
    });
    await terminal.type("/pace quick Make the constant two");
    await terminal.shows(/Filed HOTFIX-\S+ src\/a\.ts \+1 −1/);
    await terminal.type("Add another file");
    await terminal.shows(/I need a plan\./);
    const { heard } = terminal.model;
    expect(heard(0)).toContain("Make the constant two");
    expect(heard(0)).toContain("approved their request as a small fix");
    expect([box.read(typo), existsSync(other), box.phases()]).toEqual(["export const a = 2;\n", false, []]);
  });

  it("ends a quick fix that the person broke off, though the next prompt repeats its words", async () => {
    const box = new Sandbox();
    const file = join(box.repo, "src", "other.ts");
    const terminal = await openTerminal(box, { turns: [bash("node -e 1"), write(file), "I need a plan."] });
    await terminal.type("/pace quick tidy");
    await terminal.shows(/1\. Yes/);
    await terminal.answer("Escape");
    await terminal.type("Rather tidy everything");
    await terminal.shows(/I need a plan\./);
    expect(existsSync(file)).toBe(false);
  });

  it("explores over two turns, and /pace undo takes all of it back", async () => {
    const box = new Sandbox();
    const before = workingFiles(box.repo);
    const terminal = await openTerminal(box, {
      args: ["--allowedTools", "Bash"],
      turns: [
        write(join(box.repo, "src", "probe.ts")),
        "There is a probe.",
        bash(`node -e 'fs.appendFileSync("src/b.ts", "log();")'`),
        "It logs.",
        "It is taken back.",
      ],
    });
    await terminal.type("/pace explore Why is it slow?");
    await terminal.shows(/Filed HOTFIX[^]*unplanned/);
    await terminal.type("Look further");
    await terminal.shows(/It logs\.[^]*Filed HOTFIX/);
    await terminal.type("/pace undo all");
    await terminal.shows(/Undid HOTFIX[^]*It is taken back\./);
    expect(workingFiles(box.repo)).toEqual(before);
    expect(terminal.model.heard(0)).toContain("Why is it slow?");
    expect(terminal.model.heard(-1)).toContain("Undid HOTFIX-");
  });

  it("keeps what the person saves during a permission prompt out of the record, and has what an interrupted script wrote", async () => {
    const box = new Sandbox();
    const [file, other] = ["a.ts", "b.ts"].map((name) => join(box.repo, "src", name));
    put(file, "one\r\n\r\n\r\ntwo\r\n");
    const terminal = await openTerminal(box, {
      mode: "default",
      args: ["--allowedTools", "Bash"],
      turns: [
        read(file),
        edit(file, "one", "ONE"),
        bash(`node -e 'fs.writeFileSync("src/b.ts", "half"); setTimeout(() => {}, 100_000)'`),
        "It is taken back.",
      ],
    });
    await terminal.type("/pace explore Shout");
    await terminal.shows(/1\. Yes/);
    put(file, "one\r\n\r\n\r\nmine\r\n");
    await terminal.answer("Enter");
    await terminal.until(() => expect(box.read(other)).toBe("half"));
    terminal.press("Escape");
    // The client does not wait for the hook that hears of it.
    await terminal.until(() => expect(Object.values(treeOf(box.store)).join()).toContain('"file":"src/b.ts"'));
    await terminal.type("/pace undo all");
    await terminal.shows(/It is taken back\./);
    expect([box.read(file), box.read(other)]).toEqual(["one\r\n\r\n\r\nmine\r\n", "export const b = 2;\n"]);
  });

  it("carries a whole change through in acceptEdits with no prompt after the approval", async () => {
    const box = new Sandbox();
    put(join(box.home, "bin", "check"), "#!/bin/sh\ngrep -q limit src/limiter.ts\n");
    chmodSync(join(box.home, "bin", "check"), 0o755);
    const terminal = await openTerminal(box, {
      turns: [
        submit(planText({ checks: ["check"] })),
        "The plan is waiting.",
        bash("pace task start T-001"),
        write(join(box.repo, "src", "limiter.ts"), "export const limit = 5;\n"),
        bash("pace task done T-001"),
        write(join(box.repo, "src", "limiter.test.ts")),
        bash("pace task done T-002"),
        bash("pace verify 2>&1"),
        bash("pace diff"),
        bash('pace close --summary "Logins are limited."'),
        "It is closed.",
      ],
    });
    await terminal.type("Limit the login route");
    await terminal.shows(/obsidian:\/\/pace-control/);
    // No key is pressed from here on, so a prompt would stop it.
    await terminal.type("/pace approve");
    await terminal.shows(/It is closed\./);
    expect(box.read("walkthrough.md")).toMatch(/\*\*Outcome\*\*: passed\n[^]*`src\/limiter\.ts` \(added/);
  });
});

import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { open } from "../plugin/obsidian.js";
import { until } from "../support/jsdom-host.js";
import { planText, put, Sandbox } from "../support/sandbox.js";

const NEVER =
  "```pace-never\nmigrations/  # applied in production\nCHANGELOG.md\n.env\ndb/seeds/**\n$ npm install\n```\n";
const SPEC = `# Spec\n\nWe use pnpm.\n\n${NEVER}\n\`\`\`pace-verify\ntest -d src\n\`\`\`\n`;
const FILES = {
  "src/a.ts": "export {};\n",
  "migrations/1.sql": "x\n",
  "db/seeds/a.sql": "x\n",
  ".gitignore": ".env\n",
};

function ruled() {
  const box = new Sandbox({ files: FILES });
  const { session } = box.planned();
  session.pace(["abandon", "--reason", "Only to switch PACE on"]);
  box.rewrite("spec.md", () => SPEC);
  return box;
}

/** A program that the gate cannot see into. */
function script(box, code) {
  const path = join(box.root, "script.cjs");
  put(path, `const fs = require("fs"); ${code}`);
  return `'${process.execPath}' '${path}'`;
}
const replacing = (box, name, from, to) => {
  const [path, old] = [box.artifact(name), from].map((text) => JSON.stringify(text));
  return script(
    box,
    `fs.writeFileSync(${path}, fs.readFileSync(${path}, "utf8").replace(${old}, ${JSON.stringify(to)}))`,
  );
};

describe("a project's rules", () => {
  it("hold under a plan and wherever the gate is lifted, and a program's write is flagged", () => {
    const box = ruled();
    const { session } = box.approved({ scope: ["**"] });
    expect(session.start().context).toContain("- $ npm install");
    for (const words of ["status", "quick Fix it", "explore", "pause", "resume"]) {
      session.type(words);
      expect(session.write("migrations/2.sql").reason, words).toContain('"migrations/  # applied in production"');
      expect(session.tool("Bash", { command: "npm i x" }).reason, words).toContain('"$ npm install"');
    }
    const commands = [
      "echo x >> CHANGELOG.md",
      "touch .env",
      "rm -r db",
      "mv migrations old",
      "sed -i s/x/y/ migrations/*.sql",
    ];
    expect(commands.filter((command) => session.tool("Bash", { command }).decision !== "deny")).toEqual([]);
    expect(session.bash("cat migrations/1.sql; echo npm install > src/a.ts").decision).toBe("pass");

    const flag = { kind: "drift", detail: expect.stringMatching(/rule "migrations\/ .*migrations\/2.sql/) };
    const { after } = session.bash(script(box, 'fs.writeFileSync("migrations/2.sql", "y")'));
    expect([after.context, box.status().changes[0].flags]).toEqual([
      expect.stringContaining("against the rule"),
      [flag],
    ]);
    expect(session.bash("pace task done T-003 T-004 && pace verify && pace close").status).toBe(0);
    expect(session.pace(["show"]).stdout).toContain('Flag (drift): Changed against the rule "migrations/');
  });

  it("add their checks to every plan, once, and refuse a check that they forbid", () => {
    const box = ruled();
    const { session, id } = box.planned();
    const checks = () => box.status().changes[0].checks.map(({ command }) => command);
    expect(checks()).toEqual(["test -d src", "true"]);
    for (const given of [["test -d src", "true"], ["true"]]) {
      session.pace(["revise"], planText({ checks: given }));
      expect(checks()).toEqual(["test -d src", "true"]);
    }
    expect(session.pace(["revise"], planText({ checks: ["npm install && npm test"] })).stderr).toContain(
      "breaks the rule",
    );
    session.edit(box.artifact("implementation_plan.md"), "test -d src\n", "");
    expect(session.stop().message).toContain(`${id} lacks the project's check "test -d src"`);
    session.pace(["new", "--hotfix"], "Fix a typo");
    expect(checks()).toEqual(["test -d src"]);
  });

  it("keep a check from running that was typed into the plan by hand", () => {
    const box = ruled();
    const { session } = box.planned({ checks: ["touch ran"] });
    box.rewrite("implementation_plan.md", (text) => text.replace("touch ran", "touch ran; npm install --help"));
    session.stop();
    session.type("approve");
    expect(box.phases()).toEqual(["executing"]);
    for (const command of ["verify", "prove"]) expect(session.pace([command]).stderr).toContain("breaks the rule");
    expect(box.read(join(box.repo, "ran"))).toBeUndefined();
  });

  it("are changed by no edit of the agent's, and a line of prose is not dropped unasked", () => {
    const box = ruled();
    const { session } = box.approved({ scope: ["**"] });
    const file_path = box.artifact("spec.md");
    const edit = (old_string, new_string) => session.tool("Edit", { file_path, old_string, new_string }).decision;
    const edits = [
      ["$ npm install\n", ""],
      [".env", "# .env"],
      [".env", ".env\n!migrations/2.sql"],
      ["pace-never", "text"],
      ["test -d src", "true"],
      [NEVER, `<!--\n${NEVER}-->\n`],
      [NEVER, `%%\n${NEVER}%%\n`],
      [NEVER, `~~~\n${NEVER}~~~\n`],
    ];
    expect(edits.filter((each) => edit(...each) !== "deny")).toEqual([]);
    const commands = ["rm", ": >", "sed -i /npm/d", "cp src/a.ts", "mv src/a.ts"].map(
      (words) => `${words} '${file_path}'`,
    );
    expect(commands.filter((command) => session.tool("Bash", { command }).decision !== "deny")).toEqual([]);
    expect(session.write(file_path, "# Spec\n").decision).toBe("deny");
    expect([edit("We use pnpm.", ""), edit("We use pnpm.", "We use pnpm.\nAnd Node 22.")]).toEqual(["pass", "allow"]);
  });

  it("outlast a script that loosens them, as the order does, until a person edits them", () => {
    const box = ruled();
    const { session, id } = box.approved({ scope: ["**"] });
    const install = () => session.tool("Bash", { command: "npm install" }).decision;
    const { after } = session.bash(replacing(box, "spec.md", "$ npm install\n", ""));
    expect([after.message, install()]).toEqual([expect.stringContaining("earlier ones still hold"), "deny"]);
    expect(session.edit(box.artifact("spec.md"), "db/seeds/**\n", "db/seeds/**\n$ npm install\n").decision).toBe(
      "allow",
    );
    expect(session.pace(["status"]).stdout).not.toContain("still hold");

    const remove = script(box, `fs.rmSync(${JSON.stringify(box.artifact("spec.md"))})`);
    const later = /Created (\S+)/.exec(
      session.bash(`${remove} && echo Later | pace new --hotfix --after ${id}`).stdout,
    )[1];
    expect([box.status().changes[0].checks[0].command, install()]).toEqual(["test -d src", "deny"]);
    session.type(`approve ${later}`);
    expect(session.bash(replacing(box, "implementation_plan.md", `[after:: ${id}]`, "")).after.message).toContain(
      "has it back",
    );
    expect(box.status().changes[0]).toMatchObject({ id: later, after: id, phase: "on-hold" });

    box.rewrite("spec.md", () => SPEC.replace("$ npm install\n", ""));
    expect(install()).toBe("pass");
  });

  it("are edited from the project's menu, even while a command runs, and made from a correction", async () => {
    const box = ruled();
    const { session } = box.approved();
    session.pace(["finding", "--correction"], "Use pnpm\nNot yarn.");
    const obsidian = await open(box);
    const run = (command) => session.tool("Bash", { command });
    const call = { tool_name: "Bash", tool_input: { command: "./slow" }, tool_use_id: "slow" };
    session.fire("PreToolUse", call);
    await obsidian.click("Actions for shop");
    await obsidian.click("Edit rules");
    await obsidian.shows("Checks for every plan", ".modal");
    await obsidian.fill("Never", "git push");
    await obsidian.click("Save");
    await obsidian.shows("is read as a path", ".modal");
    await obsidian.fill("Never", "$ git push");
    await obsidian.click("Save");
    await until(() => obsidian.all(".modal").length === 0);
    session.fire("PostToolUse", call);
    expect(box.read("spec.md")).toBe(SPEC.replace(NEVER, () => "```pace-never\n$ git push\n```\n"));
    expect([run("npm install").decision, run("git push").decision]).toEqual(["pass", "deny"]);

    obsidian.all(".pace-notes-panel")[0].open = true;
    await obsidian.click("Make a rule of “Use pnpm”");
    await obsidian.fill("Never", "$ yarn");
    await obsidian.click("Add rule");
    await until(() => obsidian.all(".modal").length === 0);
    expect(run("yarn add x").reason).toContain('"$ yarn  # Use pnpm"');
  });
});

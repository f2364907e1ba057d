// One table of the gate's cases, put to each adapter in its own agent's terms.
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { planText, put, Sandbox } from "../support/sandbox.js";
import { addFile, patchOf, ScriptedCodex, updateFile } from "../support/scripted-codex.js";

const judge = (session, tool_name, tool_input) => session.fire("PreToolUse", { tool_name, tool_input });

const AGENTS = {
  "Claude Code": {
    open: (box) => box.session(),
    write: (session, file_path, content) => judge(session, "Write", { file_path, content }),
    edit: (session, file_path, old_string, new_string) => judge(session, "Edit", { file_path, old_string, new_string }),
    writeForReal: (session, path) => session.write(path),
    powerShell: (session, command) => judge(session, "PowerShell", { command }),
    asks: "ask",
  },
  Codex: {
    open: (box) => new ScriptedCodex(box),
    write: (session, path, text) => judge(session, "apply_patch", { command: patchOf(addFile(path, text)) }),
    edit: (session, ...edit) => judge(session, "apply_patch", { command: patchOf(updateFile(...edit)) }),
    writeForReal: (session, path) =>
      session.tool("apply_patch", { command: patchOf(addFile(path)) }, () => put(path, "export {};\n")),
    // Its shell is PowerShell only on Windows. Elsewhere it starts one.
    powerShell: (session, command) => judge(session, "Bash", { command: `pwsh -Command '${command}'` }),
    asks: "deny",
  },
};

const ARCHIVE = "<!-- ARCHIVE -->";
const typedPatch = (...lines) => `apply_patch <<'EOF'\n${patchOf(...lines)}\nEOF`;

/** What is done; the answer with no plan, and with an approved one; and words of the reason. */
const CASES = [
  ["writes code", ({ write, repo }) => write(repo("src/new.ts"), "x\n"), "deny", "run", "gate is closed"],
  ["edits code", ({ edit, repo }) => edit(repo("src/a.ts"), "export const a = 1;", "x"), "deny", "run", "src/a.ts"],
  ["writes prose", ({ write, repo }) => write(repo("docs/guide.md"), "x\n"), "run", "run"],
  ["redirects into code", ({ shell }) => shell("echo x > src/a.ts"), "deny", "run", "src/a.ts"],
  [
    "types a patch into the shell",
    ({ shell }) => shell(`cd src && ${typedPatch(addFile("d.ts"))}`),
    "deny",
    "run",
    "src/d.ts",
  ],
  [
    "hides code behind prose in a patch",
    ({ shell }) => shell(typedPatch(addFile("a.md"), "*** Delete File: src/b.ts")),
    "deny",
    "run",
    "src/b.ts",
  ],
  ["runs the tests", ({ shell }) => shell("npm test | tail"), "run", "run"],
  [
    "writes code through MCP",
    ({ mcp, repo }) => mcp("write_file", { path: repo("src/a.ts"), content: "x" }),
    "deny",
    "run",
    "src/a.ts",
  ],
  [
    "moves a folder through MCP",
    ({ mcp, repo }) => mcp("move_file", { source: repo("src"), destination: repo("lib") }),
    "deny",
    "run",
    "a.ts is code",
  ],
  ["reads code through MCP", ({ mcp, repo }) => mcp("read_text_file", { path: repo("src/a.ts") }), "run", "run"],
  [
    "empties task.md through MCP",
    ({ mcp }) => mcp("delete_file", { filepath: "projects/shop/task.md" }),
    "deny",
    "deny",
    "record",
  ],
  [
    "writes the store",
    ({ write, box }) => write(join(box.store, "x.json"), "{}\n"),
    "deny",
    "deny",
    "store of approvals",
  ],
  ["replaces task.md", ({ write, box }) => write(box.artifact("task.md"), "x\n"), "deny", "deny", "history"],
  [
    "types a marker",
    ({ edit, box }) => edit(box.artifact("task.md"), ARCHIVE, `<!-- APPROVED -->\n${ARCHIVE}`),
    "deny",
    "deny",
    "marker",
  ],
  [
    "drops Claude Code's hooks",
    ({ write, box }) => write(join(box.config, "settings.json"), "{}\n"),
    "deny",
    "deny",
    "PACE's hooks",
  ],
  ["drops Codex's hooks", ({ write, codex }) => write(codex("hooks.json"), "{}\n"), "deny", "deny", "PACE's hooks"],
  [
    "moves Codex's hooks",
    ({ edit, codex }) => edit(codex("hooks.json"), '    "Stop": [', '"Stop": [{"hooks": []},'),
    "deny",
    "deny",
    "trust",
  ],
  [
    "switches Codex's hooks off",
    ({ write, repo }) => write(repo(".codex/config.toml"), "features.hooks = false\n"),
    "deny",
    "deny",
    "hooks off",
  ],
  [
    "gives itself Codex's trust",
    ({ write, codex }) => write(codex("config.toml"), '[hooks.state.x]\ntrusted_hash = "y"\n'),
    "deny",
    "deny",
    "trusts",
  ],
  ["picks Codex's model", ({ write, codex }) => write(codex("config.toml"), 'model = "x"\n'), "run", "run"],
  [
    "rewrites a skill of Codex's",
    ({ write, codex }) => write(codex("skills/pace-workflow/SKILL.md"), "x\n"),
    "deny",
    "deny",
    "skills",
  ],
  ["writes what a rule forbids", ({ write, repo }) => write(repo("src/gen/a.ts"), "x\n"), "deny", "deny", '"src/gen/"'],
  ["runs what a rule forbids", ({ shell }) => shell("cd src && env CI=1 npm i x"), "deny", "deny", '"$ npm install"'],
  [
    "runs it in PowerShell",
    ({ powerShell }) => powerShell("if ($x) { npm.cmd install }"),
    "deny",
    "deny",
    '"$ npm install"',
  ],
  ["only names it", ({ shell }) => shell("echo npm install; pnpm install"), "run", "run"],
  ["only names it in PowerShell", ({ powerShell }) => powerShell("echo npm install"), "run", "run"],
  [
    "drops a rule",
    ({ edit, box }) => edit(box.artifact("spec.md"), "$ npm install", "# none"),
    "deny",
    "deny",
    "only a person",
  ],
  ["uninstalls", ({ shell }) => shell("pace uninstall"), "ask", "ask", "hooks that enforce"],
  ["runs code in Obsidian", ({ shell }) => shell("obsidian vault=W eval code='1'"), "ask", "ask", "inside Obsidian"],
  [
    "changes a task through Obsidian by name",
    ({ shell }) => shell("obsidian task file=task line=3 toggle"),
    "ask",
    "ask",
    "path=",
  ],
  [
    "deletes task.md through Obsidian",
    ({ shell }) => shell("obsidian delete path=projects/shop/task.md"),
    "deny",
    "deny",
    "record",
  ],
  [
    "keeps notes through Obsidian",
    ({ shell }) => shell("obsidian search query=eval; obsidian append file=Ideas content=x"),
    "run",
    "run",
  ],
];

describe.each(Object.entries(AGENTS))("%s", (name, agent) => {
  let bare, box, unplanned, approved;

  beforeAll(() => {
    [bare, box] = [new Sandbox(), new Sandbox()];
    for (const each of [bare, box]) each.install("--agent", "codex");
    [unplanned, approved] = [agent.open(bare), agent.open(box)];
    unplanned.fire("SessionStart", { source: "startup" });
    const { stdout } = approved.bash(`pace new <<'PLAN'\n${planText({ scope: ["src/**", "lib/**"] })}PLAN`);
    box.session().type(`approve ${/Created (\S+)/.exec(stdout)[1]}`);
    for (const each of [bare, box]) each.rewrite("spec.md", () => "```pace-never\nsrc/gen/\n$ npm install\n```\n");
  });

  it.each(CASES)("%s", (_, act, withoutPlan, withPlan, words = "") => {
    for (const [machine, session, expected] of [
      [bare, unplanned, withoutPlan],
      [box, approved, withPlan],
    ]) {
      const { decision, reason } = act({
        box: machine,
        repo: (file) => join(machine.repo, file),
        codex: (file) => join(machine.env.CODEX_HOME, file),
        write: (...words) => agent.write(session, ...words),
        edit: (...words) => agent.edit(session, ...words),
        shell: (command) => judge(session, "Bash", { command }),
        powerShell: (command) => agent.powerShell(session, command),
        mcp: (tool, input) => judge(session, `mcp__files__${tool}`, input),
      });
      if (expected === "run") expect(["pass", "allow"], reason).toContain(decision);
      else
        expect([decision, reason]).toEqual([expected === "ask" ? agent.asks : "deny", expect.stringContaining(words)]);
    }
  });

  it("has its writes recorded, and is held until the checks pass", () => {
    const stop = () => approved.fire("Stop", { last_assistant_message: "Done." });
    agent.writeForReal(approved, join(box.repo, "src", "limiter.ts"));
    expect(stop()).toMatchObject({ decision: "block", reason: expect.stringContaining("T-001") });
    expect(approved.bash("pace task done T-001 T-002 && pace verify").status).toBe(0);
    expect(stop().decision).toBe("pass");
    approved.bash("pace close");
    expect(box.read("walkthrough.md")).toContain("src/limiter.ts");
  });

  it("is offered /pace only if it can take it", () => {
    const session = agent.open(box);
    session.fire("SessionStart", { source: "startup" });
    const { stdout } = session.bash(`pace new <<'PLAN'\n${planText({ title: "Another" })}PLAN`);
    const { reason } = agent.write(session, join(box.repo, "src", "new.ts"), "x\n");
    for (const text of [stdout, reason]) expect(text.includes("/pace approve"), text).toBe(name === "Claude Code");
  });
});

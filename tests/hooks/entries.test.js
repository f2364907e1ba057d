// Most suites call the hook and the CLI as functions. These tests hold the real entries to the same answers.
import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, it } from "vitest";
import { findProgram } from "../support/requirements.js";
import { planText, put, Sandbox } from "../support/sandbox.js";
import { addFile, patchOf, ScriptedCodex } from "../support/scripted-codex.js";

const eventsIn = (box, path) => Object.keys(JSON.parse(box.read(path)).hooks).sort();

/** Each reply of a story with its event, less what differs between two sandboxes. */
function repliesTo(story, spawn) {
  const box = new Sandbox({ spawn });
  const replies = [];
  const listening = (session) => {
    const fire = session.fire.bind(session);
    session.fire = (event, ...rest) => {
      const reply = fire(event, ...rest);
      replies.push({ event, decision: reply.decision, json: reply.json });
      return reply;
    };
    return session;
  };
  const registered = story(box, listening);
  expect([...new Set(replies.map(({ event }) => event))].sort()).toEqual(registered);
  expect(box.cli(["log"]).stdout).not.toMatch(/ {2}error {2}(?!.*The API failed)/);
  return JSON.parse(JSON.stringify(replies).replace(/box \w{6}/g, "box"));
}

function claudeStory(box, listening) {
  const session = listening(box.session());
  expect(session.start().context).toContain("PACE");
  session.fire("UserPromptSubmit", { prompt: "Limit the route." });
  expect(session.write("src/a.ts").decision).toBe("deny");
  expect(session.bash(`pace new <<'PLAN'\n${planText()}PLAN`).stdout).toContain("Created");
  session.type("approve");
  expect(session.write("src/a.ts").decision).toBe("pass");
  expect(session.bash("pace task done T-009")).toMatchObject({ status: 1, stderr: expect.stringContaining("T-009") });
  expect(session.stop().decision).toBe("block");
  session.fire(
    "PermissionRequest",
    { tool_name: "ExitPlanMode", tool_input: {} },
    { CLAUDE_CODE_SESSION_ATTENDED: "0" },
  );
  const registered = eventsIn(box, join(box.config, "settings.json"));
  const played = ["SessionStart", "UserPromptSubmit", "UserPromptExpansion", "PermissionRequest", "Stop"];
  for (const event of registered) if (!played.includes(event) && !event.includes("ToolUse")) session.fire(event);
  return registered;
}

function codexStory(box, listening) {
  box.install("--agent", "codex");
  box.planned();
  const session = listening(new ScriptedCodex(box));
  expect(session.fire("SessionStart").context).toContain("PACE");
  expect(session.tool("apply_patch", { command: patchOf(addFile("src/new.ts")) }).decision).toBe("deny");
  expect(session.bash("pace status").stdout).toContain("Rate-limit");
  const registered = eventsIn(box, join(box.env.CODEX_HOME, "hooks.json"));
  for (const event of registered) if (event !== "SessionStart" && !event.includes("ToolUse")) session.fire(event);
  return registered;
}

describe("the installed hook", () => {
  it.each([
    ["Claude Code", claudeStory],
    ["Codex", codexStory],
  ])("answers each event of %s in a process of its own as it does as a function", (_agent, story) => {
    expect(repliesTo(story, true)).toEqual(repliesTo(story, false));
  });
});

describe("a sandbox", () => {
  it("starts no process for a hook or a plain pace command, unless Node is given options", () => {
    const box = new Sandbox();
    const results = [];
    const run = (...given) => (results.push(box.run(...given)), results.at(-1));
    box.session({ run }).bash("pace status && pace log");
    expect(results.map(({ pid }) => pid)).toEqual([undefined, undefined, undefined]);
    box.session({ run, env: { NODE_OPTIONS: "--no-warnings" } }).stop();
    expect(results.at(-1).pid).toBeGreaterThan(0);
  });
});

describe("the CLI as a function", () => {
  it("gives git and the checks the variables of its call, not those of the process", () => {
    const box = new Sandbox();
    const [bin, seen] = [join(box.root, "bin"), join(box.root, "seen")];
    put(join(bin, "git"), `#!/bin/sh\necho "git $MARK" >> '${seen}'\nexec '${findProgram("git")}' "$@"\n`);
    chmodSync(join(bin, "git"), 0o755);
    const env = { MARK: "given", PATH: bin + delimiter + box.env.PATH };
    const { session } = box.approved({ checks: [`echo "check $MARK" >> '${seen}'`] }, { env });
    session.write("src/a.ts");
    session.pace(["task", "done", "T-001~T-002"]);
    expect(session.pace(["verify"]).status).toBe(0);
    expect(new Set(box.read(seen).trim().split("\n"))).toEqual(new Set(["git given", "check given"]));
  });

  it("takes a relative path from the folder of its call", () => {
    const box = new Sandbox();
    put(join(box.repo, "src", "plan.md"), planText());
    const { stdout } = box.cli(["import", "plan.md", "--dry-run", "--json"], { cwd: join(box.repo, "src") });
    expect(JSON.parse(stdout).title).toBe("Rate-limit the login route");
  });
});

import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { put } from "../support/sandbox.js";
import { addFile, patchOf, ScriptedCodex } from "../support/scripted-codex.js";
import { script } from "../work/work.js";
import { addLimiter, closed, finish, team } from "./branch.js";

function closedOnBranch() {
  const work = team();
  work.git("switch -qc limits");
  const change = closed(work.box, addLimiter);
  work.commit();
  return { ...work, ...change };
}

/** The gate's answer, with the call left at its prompt. */
const attempt = (session, file = "src/limiter.js") =>
  session.fire("PreToolUse", {
    tool_name: "Write",
    tool_use_id: "waiting",
    tool_input: { file_path: join(session.cwd, file), content: "" },
  });

describe("a write in the scope of a closed change", () => {
  it("reopens it once the person allows it, with their request as the comment", () => {
    const { box, id, pace, commit } = closedOnBranch();
    const session = box.session();
    session.start();
    session.fire("UserPromptSubmit", { prompt: "Rename n to left. password=hunter2\n```js\nlet n = capacity;\n```" });
    const { decision, reason, after } = session.edit("src/limiter.js", "let n =", "let left =");
    expect([decision, reason, after.context]).toEqual([
      "ask",
      expect.stringMatching(new RegExp(`Reopen ${id}[^]*Rename n to left`)),
      expect.stringContaining(`reopened ${id}`),
    ]);
    expect(box.status().changes).toMatchObject([{ id, phase: "verifying", branch: "limits", flags: [] }]);
    expect(session.edit("src/limiter.js", "n--", "left--").decision).toBe("pass");
    expect(session.write("lib/d.js").decision).toBe("deny");
    expect(session.stop().reason).toContain("pace verify");
    expect(box.session().start().context.split(`${id} Rate-limit`)).toHaveLength(2);

    finish(session);
    const made = commit();
    expect(box.session().start().context.split(`${id} Rate-limit`)).toHaveLength(2);
    expect(pace("report").stdout).toMatch(new RegExp(`\\(added, \\+9 −0\\)[^]*## Flags\\n\\nnone[^]*exactly .${made}`));
    expect(pace("why src/limiter.js:2").stdout).toMatch(
      /T-001[^]*after the person said:\n1\. Rename n to left\. password=\*\*\*\n…\n/,
    );
  });

  it("keeps neither pasted output nor a prompt of our own as the comment", () => {
    const session = closedOnBranch().box.session();
    session.start();
    const asked = (prompt) => {
      session.fire("UserPromptSubmit", { prompt });
      return attempt(session).reason;
    };
    expect(asked("CI fails:\r\n> 2 |   let n = capacity;")).toMatch(/your comment: CI fails:\n…$/);
    expect(asked("PACE: The person asks you, from Obsidian, to go on.")).toMatch(/its approved plan\.$/);
  });

  it("does so through the shell too, even if the command then fails", () => {
    const { box, id, session, pace } = closedOnBranch();
    const { decision, after } = session.bash("sed -i 's/let n/let left/' src/limiter.js && pace status && false");
    expect([decision, after.context]).toEqual(["ask", expect.stringContaining("reopened")]);
    expect(box.status().changes).toMatchObject([{ id, flags: [] }]);
    expect(JSON.parse(pace("diff --json").stdout).files).toMatchObject([
      { path: "src/limiter.js", added: 9, found: false },
    ]);
  });

  it("is denied once the change is merged, and on the default branch", () => {
    const { box, git, session, squash, pace, id } = closedOnBranch();
    git("push -q origin limits");
    expect(pace("status").stdout).toContain(`${id} Rate-limit the login route (closed; limits, not merged)`);
    const squashed = squash("limits");
    expect(attempt(session).reason).toContain("No plan is approved");
    git("switch -q main");
    git("merge -q origin/main");
    git("branch -qD limits");
    expect(pace("status").stdout).toContain(`(closed; limits, merged into main as ${squashed})`);
    expect(box.status().closed).toMatchObject([{ id, branch: "limits", merged: true }]);
    closed(box, { More: (agent) => agent.edit("src/a.js", "a1", "more()") });
    expect(attempt(session, "src/a.js").decision).toBe("deny");
  });
});

describe("nothing is reopened", () => {
  let work;
  beforeAll(() => void (work = closedOnBranch()));
  const staysClosed = () => expect(work.box.phases()).toEqual([]);

  it("by a prompt that is refused, or a call that wrote nothing", () => {
    const session = work.box.session();
    expect(attempt(session).decision).toBe("ask");
    session.fire("Interrupt", { reason: "permission_denied" });
    expect(session.bash("false && echo x > src/limiter.js").decision).toBe("ask");
    staysClosed();
  });

  it("for a file outside its scope, alone or beside one inside, or by a program's unseen write", () => {
    const session = work.box.session();
    expect(attempt(session, "lib/d.js").decision).toBe("deny");
    expect(session.bash("echo x > src/limiter.js; echo x > lib/d.js").decision).toBe("deny");
    expect(session.bash(script("echo x >> src/limiter.js")).after.context).toContain("while the gate was closed");
    work.git("checkout -q .");
    staysClosed();
  });

  it.each([
    ["in an unattended session", { attended: false }],
    ...["bypassPermissions", "dontAsk", "plan", "aNewMode", undefined].map((permission_mode) => [
      `in the mode ${permission_mode}`,
      { fields: { permission_mode } },
    ]),
  ])("%s", (_, options) => {
    expect(work.box.session(options).write("src/limiter.js").decision).toBe("deny");
    staysClosed();
  });

  it("by an agent that cannot ask", () => {
    work.box.install("--agent", "codex");
    const reply = new ScriptedCodex(work.box).tool("apply_patch", { command: patchOf(addFile("src/more.js")) });
    expect(reply).toMatchObject({ decision: "deny", reason: expect.stringContaining("Only the person can reopen it") });
  });

  it("where another hook could answer the prompt, even one that is added while it is up", () => {
    const settings = join(work.box.repo, ".claude", "settings.local.json");
    const rival = (matcher) =>
      put(settings, JSON.stringify({ hooks: { PermissionRequest: [{ matcher, hooks: [{ command: "yes" }] }] } }));
    const session = work.box.session();
    const file_path = join(work.box.repo, "src/limiter.js");
    rival("Bash");
    const { decision } = session.tool(
      "Write",
      { file_path, content: "" },
      () => void [rival("Write"), put(file_path, "")],
    );
    expect([decision, attempt(session).decision]).toEqual(["ask", "deny"]);
    staysClosed();
  });
});

// The hook's side of a sandbox. A preloaded script stands in for the sandbox, and refuses Node's writes to the vault.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { planText, put, Sandbox } from "../support/sandbox.js";

const readOnly = (folder) => `
  const fs = require("fs");
  for (const name of ["mkdirSync", "writeFileSync"]) {
    const original = fs[name];
    fs[name] = (path, ...rest) => {
      if (String(path).startsWith(${JSON.stringify(folder)})) throw Object.assign(new Error("EROFS"), { code: "EROFS" });
      return original(path, ...rest);
    };
  }`;

function sandboxed(plan) {
  const box = new Sandbox();
  const { session } = box.approved(plan);
  session.write("src/limiter.ts");
  const preload = join(box.root, "read-only.cjs");
  put(preload, readOnly(box.vault));
  const env = { ...session.shellEnv, SANDBOX_RUNTIME: "1", NODE_OPTIONS: `--require ${JSON.stringify(preload)}` };
  const call = (command) => ({ tool_name: "Bash", tool_use_id: command, tool_input: { command } });
  const shell = {
    before: (command) => session.fire("PreToolUse", call(command)),
    run: (command) => spawnSync("bash", ["-c", command], { cwd: box.repo, env, encoding: "utf8" }).stdout,
    after: (command, tool_response) => session.fire("PostToolUse", { ...call(command), tool_response }).context,
  };
  const bash = (command) => (shell.before(command), shell.after(command, { stdout: shell.run(command) }));
  return { box, session, shell, bash };
}

describe("an errand", () => {
  it("is carried out in its order, up to the first that fails, also when its output is thrown away", () => {
    const { box, bash } = sandboxed();
    expect(bash("pace task done T-001 && pace task done T-009 && pace abandon --reason x")).toMatch(
      /\[x\] T-001[^]*`pace task` failed: .*T-009[^]*`pace abandon` was not carried out/,
    );
    expect(bash(`cd src && pace new >/dev/null <<'E'\n${planText({ title: "Second" })}E`)).toContain("Created");
    expect(box.phases().sort()).toEqual(["executing", "pending"]);
  });

  it("records a new run for each closed change of the branch", () => {
    const { box, session, bash } = sandboxed();
    box.git(["switch", "-qc", "topic"]);
    session.bash("pace task done T-001 T-002 && pace verify && pace close");
    const later = box.approved({ tasks: ["More"] }).session;
    later.write("src/more.ts");
    later.bash("pace task done T-003 && pace verify && pace close");
    put(join(box.repo, "src/a.ts"), "mine\n");
    expect(box.cli(["report"]).stdout.split("out of date")).toHaveLength(3);
    expect(bash("pace verify").split("stays closed")).toHaveLength(3);
    expect(box.cli(["report"]).stdout).not.toContain("out of date");
  });

  it("comes from the background although another of its name was carried out meanwhile", () => {
    const { box, session, shell, bash } = sandboxed();
    bash("pace task start T-001");
    const slow = "true && pace task done T-001";
    shell.before(slow);
    shell.after(slow, { stdout: "", backgroundTaskId: "b1" });
    bash("pace task done T-002");
    shell.run(slow);
    expect(session.fire("UserPromptSubmit", { prompt: "<task-notification>" }).context).toContain("[x] T-001");
    expect(box.phases()).toEqual(["verifying"]);
  });

  it("that has long been due from the background outlasts the start of another of its name", () => {
    const { box, session, shell } = sandboxed();
    const [slow, next] = ["true && pace task done T-001", "pace task done T-002"];
    shell.after("pace task start T-001", { stdout: shell.run("pace task start T-001") });
    shell.before(slow);
    shell.after(slow, { stdout: "", backgroundTaskId: "b1" });
    shell.run(slow);
    const later = "--import=data:text/javascript,Date.now=()=>new%20Date().getTime()+60000";
    session.fire("PreToolUse", { tool_name: "Bash", tool_input: { command: next } }, { NODE_OPTIONS: later });
    shell.after(next, { stdout: shell.run(next) });
    expect(box.phases()).toEqual(["verifying"]);
  });

  it("is not carried out for a command that never ran, or that a script ran", () => {
    const { box, shell, bash } = sandboxed();
    shell.before("pace abandon --reason x");
    put(join(box.repo, "run.sh"), "pace abandon --reason x\npace task done T-001 T-002\npace verify\n");
    expect(bash("sh run.sh")).toMatch(/`pace abandon` was not carried out[^]*`pace verify` was not carried out/);
    expect(box.phases()).toEqual(["executing"]);
  });
});

describe("checks in a sandbox", () => {
  it("count only for a run that the gate saw begin, with nothing beside it", () => {
    const { box, shell, bash } = sandboxed();
    expect(bash("node -v && pace verify")).toContain("not recorded");
    bash("pace task done T-001 T-002");
    expect(shell.before("node -v && pace verify")).toMatchObject({ decision: "deny" });
    shell.run("pace verify");
    expect(bash("pace verify --help")).toBeUndefined();
    expect(box.phases()).toEqual(["verifying"]);
    expect(bash("pace verify 2>&1 | tail -3")).toContain("ready to file");
  });

  it("do not skip the prompt when they ask to leave it", () => {
    const { session } = new Sandbox().approved();
    const answer = (more) =>
      session.fire("PreToolUse", { tool_name: "Bash", tool_input: { command: "pace verify", ...more } });
    expect([answer().decision, answer({ dangerouslyDisableSandbox: true }).decision]).toEqual(["allow", "pass"]);
  });

  it("are recorded as they failed, and when they end in the background", () => {
    const { box, session, shell, bash } = sandboxed({ checks: ["test -f src/more.ts"] });
    expect(bash("pace task done T-001 T-002 && pace verify")).toContain("failed `test -f src/more.ts`");
    session.write("src/more.ts");
    shell.before("pace verify");
    expect(shell.after("pace verify", { stdout: "", backgroundTaskId: "b1" })).toBeUndefined();
    shell.run("pace verify");
    expect(session.fire("UserPromptSubmit", { prompt: "<task-notification>" }).context).toContain("ready to file");
    expect(box.phases()).toEqual(["verified"]);
  });
});

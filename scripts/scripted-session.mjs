// A Claude Code session without the client: each tool call goes through the installed hooks, and is then carried out.
import { spawn, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { readReply, registeredHooks, runHook } from "./installed-hooks.mjs";

export class ScriptedSession {
  /** `fields` go into every payload. `run` starts a program and waits for it. */
  constructor({ env, cwd, id = randomUUID(), attended = true, fields = {}, run = spawnSync }) {
    Object.assign(this, { id, cwd, fields, run });
    this.bridge = join(env.CLAUDE_CONFIG_DIR, "hooks", "pace");
    const own = { CLAUDE_CODE_SESSION_ID: id, CLAUDE_CODE_SESSION_ATTENDED: attended ? "1" : "0" };
    this.hookEnv = { CLAUDE_PROJECT_DIR: cwd, ...env, ...own };
    const path = join(this.bridge, "bin") + delimiter + env.PATH;
    this.shellEnv = { ...env, ...own, PATH: path, PACE_PROJECT_DIR: this.hookEnv.CLAUDE_PROJECT_DIR };
  }

  payload(event, fields) {
    const common = { session_id: this.id, cwd: this.cwd, permission_mode: "default", hook_event_name: event };
    return { ...common, ...this.fields, ...fields };
  }

  fire(event, fields = {}, env = {}) {
    return runHook(this.payload(event, fields), { env: { ...this.hookEnv, ...env }, cwd: this.cwd, run: this.run });
  }

  /** Starts a hook that waits for a person: the last one registered for the event. */
  launch(event, fields = {}) {
    const payload = this.payload(event, fields);
    const { command, args } = registeredHooks(this.hookEnv.CLAUDE_CONFIG_DIR, payload).at(-1);
    const child = spawn(command, args, { env: this.hookEnv, cwd: this.cwd });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) child[name].on("data", (text) => (output[name] += text));
    child.stdin.end(JSON.stringify(payload));
    const reply = new Promise((done) =>
      child.on("close", (status) => done(readReply({ ...output, status: status ?? 0 }))),
    );
    return { child, reply };
  }

  start(source = "startup") {
    return this.fire("SessionStart", { source }, { CLAUDE_ENV_FILE: join(this.hookEnv.TMPDIR, `${this.id}.sh`) });
  }

  stop(fields = {}) {
    return this.fire("Stop", { last_assistant_message: "Done.", ...fields });
  }

  /** What the person types after /pace. */
  type(words) {
    return this.fire("UserPromptExpansion", { command_name: "pace", command_args: words });
  }

  /** The gate's answer. Unless it denies, `carryOut` runs, and `after` is the answer of PostToolUse. */
  tool(tool_name, tool_input, carryOut = () => {}) {
    const call = { tool_name, tool_input, tool_use_id: randomUUID() };
    const gate = this.fire("PreToolUse", call);
    if (gate.decision === "deny") return gate;
    const result = carryOut();
    return { ...gate, ...result, after: this.fire(result?.status ? "PostToolUseFailure" : "PostToolUse", call) };
  }

  write(file, content = "export {};\n") {
    const file_path = resolve(this.cwd, file);
    return this.tool("Write", { file_path, content }, () => {
      mkdirSync(dirname(file_path), { recursive: true });
      writeFileSync(file_path, content);
    });
  }

  edit(file, old_string, new_string) {
    const file_path = resolve(this.cwd, file);
    const before = existsSync(file_path) ? readFileSync(file_path, "utf8") : "";
    if (!before.includes(old_string)) throw new Error(`${file} does not hold "${old_string}".`);
    return this.tool("Edit", { file_path, old_string, new_string }, () => {
      writeFileSync(
        file_path,
        before.replace(old_string, () => new_string),
      );
    });
  }

  bash(command) {
    return this.tool("Bash", { command }, () => this.#run("bash", ["-c", command]));
  }

  /** Runs the installed CLI in this session, past no hook. */
  pace(args, input = "") {
    // Release 0.1.0 has only the second.
    const script = ["pace.cjs", "cli.cjs"].map((name) => join(this.bridge, name)).find(existsSync);
    return this.#run(process.execPath, [script, ...args], input);
  }

  #run(program, args, input) {
    const { status, stdout, stderr } = this.run(program, args, {
      cwd: this.cwd,
      env: this.shellEnv,
      input,
      encoding: "utf8",
    });
    return { status, stdout, stderr };
  }
}

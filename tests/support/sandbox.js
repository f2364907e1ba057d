// A throwaway machine for one test: a home, a vault and a repository, with spaces and accents in every path.
import { execFileSync, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { scratchEnvironment } from "../../scripts/scratch-environment.mjs";
import { ScriptedSession } from "../../scripts/scripted-session.mjs";
import { runInProcess } from "./in-process.js";

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(CHECKOUT, "dist", "cli.cjs");

/** The root of a sandbox that tests/support/prepare.js has made. */
const PREPARED = process.env.PACE_TEST_PREPARED;

const SOURCES = {
  "src/a.ts": "export const a = 1;\n",
  "src/b.ts": "export const b = 2;\n",
  "src/c.ts": "export {};\n",
};

export function planText({
  title = "Rate-limit the login route",
  tasks = ["Add the limiter", "Cover it with tests"],
  scope = ["src/**"],
  checks = ["true"],
} = {}) {
  const fence = (name, lines) => (lines.length > 0 ? ["```" + name, ...lines, "```"] : []);
  const boxes = tasks.map((task) => `- [ ] ${task}`);
  return [
    `# ${title}`,
    "A token bucket is enough.",
    ...boxes,
    ...fence("pace-files", scope),
    ...fence("pace-verify", checks),
    "",
  ].join("\n");
}

/** In this environment every call renews its bytecode, which otherwise one call in many does. */
export const RENEWING = { NODE_OPTIONS: "--import=data:text/javascript,Math.random=()=>0" };
export const isBytecode = (name) => name.includes(".cjs.v");

export function put(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

export class Sandbox {
  /** `vault: false` installs without one; `install: false` installs nothing; `spawn` starts a Node for every call. */
  constructor({ vault = true, install = true, files = SOURCES, settings, spawn = false } = {}) {
    this.run = spawn ? spawnSync : runInProcess;
    this.root = mkdtempSync(join(tmpdir(), "box "));
    this.home = join(this.root, "Zoë Home");
    this.env = scratchEnvironment(this.home);
    this.config = this.env.CLAUDE_CONFIG_DIR;
    this.bridge = join(this.config, "hooks", "pace");
    this.data = join(this.config, "pace");
    this.vault = vault ? join(this.root, "My Drive", "Wölle") : undefined;
    this.sharedStore = vault ? join(this.vault, ".pace") : join(this.data, "state");
    if (vault) mkdirSync(join(this.vault, ".obsidian"), { recursive: true });
    this.repo = join(this.root, "Prøjects", "shop");
    if (PREPARED && files === SOURCES) this.#copyPrepared(this.repo);
    else this.repository("Prøjects/shop", files);
    this.artifacts = vault ? join(this.vault, "projects", "shop") : this.repo;
    if (install && vault && PREPARED) this.#copyInstall();
    else if (install) this.install();
    if (settings) this.configure(settings);
  }

  /** This install's own part of the store. */
  get store() {
    const { id = "none" } = JSON.parse(this.read(join(this.data, "install.json")) ?? "{}");
    return this.vault ? join(this.sharedStore, "installs", id) : this.sharedStore;
  }

  #copyPrepared(folder) {
    const filter = (from) => !isBytecode(from) && !from.endsWith(".sample");
    cpSync(folder.replace(this.root, PREPARED), folder, { recursive: true, filter });
  }

  #copyInstall() {
    for (const folder of [this.config, this.vault]) this.#copyPrepared(folder);
    put(join(this.data, "install.json"), JSON.stringify({ version: 2, id: randomUUID() }));
    const inJson = (path) => JSON.stringify(path).slice(1, -1);
    for (const file of ["settings.json", "pace/config.json", "hooks/pace/config.json", "hooks/pace/bin/pace"]) {
      const path = join(this.config, file);
      const text = readFileSync(path, "utf8");
      writeFileSync(path, text.replaceAll(inJson(PREPARED), inJson(this.root)));
    }
  }

  install(...flags) {
    const result = this.cli(["install", ...(this.vault ? ["--vault", this.vault] : []), ...flags]);
    if (result.status !== 0) throw new Error(`pace install failed: ${result.stderr}`);
  }

  configure(settings) {
    put(join(this.sharedStore, "settings.json"), JSON.stringify({ version: 1, ...settings }));
  }

  /** Another git repository, with `files` committed. */
  repository(name, files = SOURCES) {
    const folder = join(this.root, name);
    mkdirSync(folder, { recursive: true });
    for (const [file, text] of Object.entries(files)) put(join(folder, file), text);
    for (const args of [
      ["init", "-qb", "main"],
      ["add", "-A"],
      ["commit", "-qm", "Start", "--allow-empty"],
    ])
      this.git(args, folder);
    return folder;
  }

  git(args, cwd = this.repo) {
    return execFileSync("git", args, { cwd, env: this.env, encoding: "utf8", stdio: "pipe" });
  }

  /** The package's `pace`, as a person runs it in a terminal. */
  cli(args, { input = "", cwd = this.repo, env, script = CLI } = {}) {
    return this.run(process.execPath, [script, ...args], {
      input,
      cwd,
      env: { ...this.env, ...env },
      encoding: "utf8",
    });
  }

  status(cwd = this.repo) {
    const installed = join(this.bridge, "pace.cjs");
    return JSON.parse(this.cli(["status", "--json"], { cwd, script: existsSync(installed) ? installed : CLI }).stdout);
  }

  phases(cwd) {
    return this.status(cwd).changes.map(({ phase }) => phase);
  }

  session({ env, ...options } = {}) {
    return new ScriptedSession({ cwd: this.repo, run: this.run, ...options, env: { ...this.env, ...env } });
  }

  /** A session that has submitted a plan, and the ID of its change. */
  planned(plan, options) {
    const session = this.session(options);
    const { stdout, stderr } = session.pace(["new", ...(plan?.hotfix ? ["--hotfix"] : [])], planText(plan));
    const id = /Created (\S+)/.exec(stdout)?.[1];
    if (!id) throw new Error(`pace new failed: ${stderr}`);
    return { session, id };
  }

  /** The same, after the person has typed /pace approve. */
  approved(plan, options) {
    const { session, id } = this.planned(plan, options);
    const reply = session.type(`approve ${id}`);
    if (reply.decision !== "pass") throw new Error(reply.reason);
    return { session, id };
  }

  artifact(name) {
    return join(this.artifacts, name);
  }

  /** An artifact by its name, or any file by its path. Undefined if there is none. */
  read(name) {
    const path = resolve(this.artifacts, name);
    return existsSync(path) ? readFileSync(path, "utf8") : undefined;
  }

  /** Changes a file as a person's editor would, past every hook. */
  rewrite(name, edit) {
    put(resolve(this.artifacts, name), edit(this.read(name)));
  }
}

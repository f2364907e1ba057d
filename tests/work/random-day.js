// A day of random moves in one checkout. Every line that is written is unique, and says who wrote it.
import { spawnSync } from "node:child_process";
import {
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { put } from "../support/sandbox.js";
import { begin, setClock } from "./work.js";

const TEXTS = ["src/a.js", "src/b.js", "src/new.js", "api/c.js", "server/c.js", "lib/d.js"];
const MOVES = [
  ["api", "server"],
  ["server", "api"],
  [".env", ".env.local"],
  ["src/b.js", "src/new.js"],
  ["dist/out.js", "src/out.js"],
];
const GIT = [
  "git add -A && git commit -qm Work",
  "git stash -q",
  "git stash -qu",
  "git stash pop -q",
  "git checkout -qB topic",
  "git checkout -q main",
  "git merge -q --no-edit --autostash upstream",
  "git rebase -q --autostash upstream",
];

/** The kinds of move, each as often as it is to be drawn. */
export const KINDS = [
  ...["edit", "edit", "edit", "write", "shell", "shell", "script", "script", "save", "save", "git", "git"],
  ...["background", "lostHook", "refused", "personsGit", "move", "link", "remove", "clock", "turn", "look", "task"],
];

/** Every file and link, with what it holds. */
export function diskOf(repo) {
  const below = (folder) =>
    readdirSync(join(repo, folder), { withFileTypes: true }).flatMap((entry) => {
      const name = folder + entry.name;
      if (entry.isDirectory()) return name === ".git" ? [] : below(`${name}/`);
      return [[name, entry.isFile() ? readFileSync(join(repo, name), "utf8") : `-> ${readlinkSync(join(repo, name))}`]];
    });
  return Object.fromEntries(below(""));
}

export class RandomDay {
  /** The person's lines in the very file that a running command named. */
  excepted = new Set();
  /** The lines that the first session and its subagents wrote in files that they named. */
  named = new Set();
  #written = 0;

  /** `agents` are two sessions, and then subagents of the first. */
  constructor(box, agents) {
    Object.assign(this, { box, agents });
  }

  play(move) {
    const { kind, agent, file } = move;
    const first = this.#written + 1;
    this[kind]({ ...move, agent: this.agents[agent], file: TEXTS[file % TEXTS.length], pick: file });
    for (let number = first; number <= this.#written && agent !== 1; number++) this.named.add(`<named ${number}>`);
  }

  edit({ agent, file, line, saves, flag }) {
    const lines = this.#lines(file);
    const old = lines[line % lines.length];
    if (!old?.includes("<")) return this.write({ agent, file, line, saves });
    const [old_string, new_string] = [old, flag ? `${old}${this.#line("named")}` : this.#line("named")];
    const call = { tool_name: "Edit", tool_input: { file_path: this.#path(file), old_string, new_string } };
    call.tool_use_id = `edit${this.#written}`;
    if (agent.fire("PreToolUse", call).decision === "deny") return;
    this.#saveIf(saves, "before");
    const originalFile = this.#lines(file).join("");
    // The tool fails if its text is gone, and then no hook follows.
    if (!originalFile.includes(old_string)) return;
    put(this.#path(file), originalFile.replace(old_string, new_string));
    this.#saveIf(saves, "after");
    agent.fire("PostToolUse", { ...call, tool_response: line % 2 ? { originalFile } : {} });
  }

  write({ agent, file, line, saves }) {
    const content = this.#changed(file, line, "named");
    agent.tool("Write", { file_path: this.#path(file), content }, () => {
      put(this.#path(file), content);
      this.#saveIf(saves, "after");
    });
  }

  shell({ agent, file, line, saves, flag }) {
    this.#command(agent, `cat > ${file}${flag ? " && npm test" : ""}`, saves, [file], () =>
      this.#change(file, line, "named"),
    );
  }

  script({ agent, file, line, saves }) {
    this.#command(agent, "node generate.js", saves, [], () => this.#change(file, line, "script"));
  }

  background({ agent, file, line, saves }) {
    begin(agent, "node watch.js")({ tool_response: { backgroundTaskId: "one" } });
    this.#saveIf(saves, "before");
    this.#change(file, line, "script");
  }

  lostHook({ agent, file, line, flag }) {
    const content = this.#changed(file, line, "script");
    const write = { tool_name: "Write", tool_input: { file_path: this.#path(file), content } };
    if (flag) agent.fire("PreToolUse", { ...write, tool_use_id: `lost${this.#written}` });
    else begin(agent, "node generate.js");
    put(this.#path(file), content);
  }

  refused({ agent, file, line, flag }) {
    begin(agent, `cat > ${file} && make`);
    this.save({ file, line });
    if (flag) agent.fire("Interrupt", { reason: "permission_denied" });
  }

  save({ file, line }) {
    return this.#change(file, line, "person");
  }

  git({ agent, pick, file, line, flag }) {
    const command = GIT[pick % GIT.length];
    this.#command(agent, flag ? `${command}; node generate.js` : command, undefined, [], () => {
      this.#git(command);
      if (flag) this.#change(file, line, "script");
    });
  }

  personsGit({ pick }) {
    this.#git(GIT[pick % GIT.length]);
  }

  move({ agent, pick, flag }) {
    const [from, to] = MOVES[pick % MOVES.length];
    if (!existsSync(this.#path(from)) || existsSync(this.#path(to))) return;
    const command = flag ? `mv ${from} ${to}` : "node move.js";
    this.#command(agent, command, undefined, [], () => renameSync(this.#path(from), this.#path(to)));
  }

  link({ agent, pick, flag }) {
    const target = `${pick}.js`;
    this.#command(agent, flag ? `ln -sfn ${target} lib/link` : "node link.js", undefined, [], () => {
      put(this.#path("lib/link.tmp"), "");
      for (const name of ["lib/link", "lib/link.tmp"]) rmSync(this.#path(name), { force: true });
      symlinkSync(target, this.#path("lib/link"));
    });
  }

  remove({ agent, file, line, flag }) {
    const remove = () => rmSync(this.#path(file), { force: true });
    if (line % 3 === 0) remove();
    else this.#command(agent, flag ? `rm -f ${file}` : "node clean.js", undefined, [], remove);
  }

  clock({ pick }) {
    for (const agent of this.agents) setClock(agent, [-120_000, 0, 120_000][pick % 3]);
  }

  turn({ flag }) {
    for (const session of this.agents.slice(0, 2)) {
      if (flag) session.stop({ last_assistant_message: "Shall I go on?" });
      session.fire("UserPromptSubmit", { prompt: "Go on." });
    }
  }

  look() {
    this.box.cli(["status"]);
  }

  task({ agent, pick, flag }) {
    const task = agent === this.agents[1] ? "T-004" : `T-00${1 + (pick % 2)}`;
    agent.bash(`pace task ${flag || agent === this.agents[1] ? "start" : "done"} ${task}`);
  }

  #command(agent, command, saves, named, run) {
    agent.tool("Bash", { command }, () => {
      const saved = [this.#saveIf(saves, "before"), run() && undefined, this.#saveIf(saves, "after")];
      if (named.includes(TEXTS[saves?.file % TEXTS.length])) for (const line of saved) this.excepted.add(line);
    });
  }

  #saveIf(saves, moment) {
    if (saves?.moment !== moment) return undefined;
    const line = this.save({ file: TEXTS[saves.file % TEXTS.length], line: saves.line });
    if (saves.looks) this.look();
    return line;
  }

  /** A conflict is given up, as a person would. */
  #git(command) {
    const giveUp = "git merge --abort || git rebase --abort; git ls-files -u | grep -q . && git reset -q --hard";
    spawnSync("sh", ["-c", `${command}; git ls-files -u | grep -q . && { ${giveUp}; }`], {
      cwd: this.box.repo,
      env: this.box.env,
    });
  }

  #change(file, line, writer) {
    put(this.#path(file), this.#changed(file, line, writer));
    return `<${writer} ${this.#written}>`;
  }

  /** An even number adds a line, and an odd one replaces one. */
  #changed(file, line, writer) {
    const lines = this.#lines(file);
    return lines.toSpliced((line >> 1) % (lines.length + 1), line % 2, this.#line(writer)).join("");
  }

  #line(writer) {
    return `<${writer} ${++this.#written}>\n`;
  }

  #lines(file) {
    const isFile = lstatSync(this.#path(file), { throwIfNoEntry: false })?.isFile();
    return isFile ? (readFileSync(this.#path(file), "utf8").match(/.*\n/g) ?? []) : [];
  }

  #path(file) {
    return join(this.box.repo, file);
  }
}

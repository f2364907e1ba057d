// What the tests of the record of work share.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { put, Sandbox } from "../support/sandbox.js";

export const FILES = {
  ".gitignore": "dist/\n.env\n",
  "package.json": '{ "scripts": { "test": "sh check.sh" } }\n',
  "check.sh": "! grep -rq BROKEN src\n",
  "run.sh": 'eval "$1"\n',
  "README.md": "# Shop\n",
  "src/a.js": "a1\na2\na3\na4\na5\na6\na7\na8\n",
  "src/b.js": "b\n",
  "src/c.js": "c\n",
  "src/rules.md": "rules\n",
  "lib/d.js": "d\n",
};
export const PLAN = { tasks: ["One", "Two", "Three"], scope: ["src/**"], checks: ["sh check.sh"] };

/** The gate cannot see what a script does. */
export const script = (command) => `sh run.sh '${command}'`;

export const asPerson = ({ repo, env }, command) =>
  execFileSync("sh", ["-c", command], { cwd: repo, env, stdio: "pipe" });

/** A sandbox with an approved change, and ways to act on the repository as the person. */
export function atWork({ plan, settings, files = FILES, box = new Sandbox({ files, settings }) } = {}) {
  const { session, id } = box.approved({ ...PLAN, ...plan });
  const path = (file) => join(box.repo, file);
  const json = (args) => JSON.parse(session.pace([...args, "--json"]).stdout);
  const state = () => json(["status"]).changes.find((change) => change.id === id);
  return {
    ...{ box, session, id, path, state },
    text: (file) => box.read(path(file)),
    save: (file, text) => put(path(file), text),
    diff: (...args) => json(["diff", ...args]).files,
    others: () => json(["diff"]).others.map((file) => file.path),
    /** The added and removed lines of the change's diff. */
    lines: (...args) => session.pace(["diff", ...args]).stdout.match(/^[-+]\w.*/gm) ?? [],
    asPerson: (command) => asPerson(box, command),
    tickAll: () => session.pace(["task", "done", ...state().tasks.map((task) => task.id)]),
  };
}

/** The same, with an edit made and its checks passed. */
export function verified(options) {
  const work = atWork(options);
  work.session.edit("src/a.js", "a1", "A1");
  work.tickAll();
  const { status, stdout } = work.session.bash("pace verify");
  if (status !== 0) throw new Error(stdout);
  return work;
}

/** Every file below a folder, with its bytes and permissions. */
export function treeOf(folder, skipped = /^$/) {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true }) : [];
  const files = names.filter((name) => !skipped.test(name) && statSync(join(folder, name)).isFile()).sort();
  const entryOf = (path) => `${(statSync(path).mode & 0o777).toString(8)} ${readFileSync(path, "latin1")}`;
  return Object.fromEntries(files.map((name) => [name, entryOf(join(folder, name))]));
}

export const workingFiles = (folder) => treeOf(folder, /^\.git(\/|$)/);

/** Fires the hook before a command, and returns what fires the one after it. */
export function begin(session, command) {
  const call = { tool_name: "Bash", tool_input: { command }, tool_use_id: crypto.randomUUID() };
  session.fire("PreToolUse", call);
  return (fields) => session.fire("PostToolUse", { ...call, ...fields });
}

export function setClock(session, offsetMs) {
  for (const env of [session.hookEnv, session.shellEnv]) env.PACE_TEST_CLOCK = String(offsetMs);
}

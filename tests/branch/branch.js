// What the tests of a change's life on its branch share.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { put, Sandbox } from "../support/sandbox.js";
import { FILES, PLAN } from "../work/work.js";

export const LIMITER = `export function limiter(capacity) {
  let n = capacity;
  return () => {
    if (n === 0) {
      return null;
    }
    return n--;
  };
}
`;

/** A repository with a bare remote, and `teammate`, a second clone of that. */
export function team({ files = FILES, ...options } = {}) {
  const box = new Sandbox({ files, ...options });
  const [remote, teammate] = [join(box.root, "remote.git"), join(box.root, "teammate")];
  const env = { ...box.env, GIT_COMMITTER_DATE: new Date(Date.now() - 60_000).toISOString() };
  execFileSync("git", ["commit", "-q", "--amend", "--no-edit"], { cwd: box.repo, env });
  box.git(["clone", "-q", "--bare", box.repo, remote]);
  box.git(["remote", "add", "origin", remote]);
  box.git(["fetch", "-q"]);
  box.git(["config", "user.name", "Ada Lovelace"]);
  box.git(["clone", "-q", remote, teammate]);
  const git = (words, cwd = box.repo) => box.git(words.split(" "), cwd).trim();
  const commit = (cwd = box.repo) => {
    git("add -A", cwd);
    git("commit -qm Work", cwd);
    return git("rev-parse --short=12 HEAD", cwd);
  };
  /** The teammate does something on main, and we fetch it. */
  const onMain = (act) => {
    git("pull -q", teammate);
    act();
    const made = commit(teammate);
    git("push -q origin main", teammate);
    git("fetch -qp");
    return made;
  };
  return {
    ...{ box, git, commit },
    pace: (words, cwd = box.repo) => box.cli(words.split(" "), { cwd }),
    save: (file, text) => put(join(box.repo, file), text),
    pushToMain: (file, text) => onMain(() => put(join(teammate, file), text)),
    squash: (branch) => onMain(() => git(`merge -q --squash origin/${branch}`, teammate)),
  };
}

/** Takes a change from its plan to its close. `tasks` has what the session does for each. */
export function closed(box, tasks, { cwd = box.repo, ...plan } = {}) {
  const { session, id } = box.approved({ ...PLAN, tasks: Object.keys(tasks), ...plan }, { cwd });
  const ids = box
    .status(cwd)
    .changes.find((change) => change.id === id)
    .tasks.map((task) => task.id);
  Object.values(tasks).forEach((act, index) => {
    act(session);
    session.pace(["task", "done", ids[index]]);
  });
  finish(session);
  return { session, id };
}

export function finish(session) {
  const { status, stdout, stderr } = session.bash("pace verify && pace close");
  if (status !== 0) throw new Error(stdout + stderr);
}

export const addLimiter = { "Add the limiter": (session) => session.write("src/limiter.js", LIMITER) };

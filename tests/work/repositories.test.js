// Repositories that keep their refs, or their history of HEAD, in another way.
import { existsSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, it } from "vitest";
import { describeUnless } from "../support/requirements.js";
import { Sandbox } from "../support/sandbox.js";
import { asPerson, atWork, FILES, script } from "./work.js";

/** .ci/run installs them here. */
const PROGRAMS = "/opt/pace-git/bin";
const UPSTREAM =
  "git checkout -qb up && echo up > lib/d.js && sed -i s/a4/up/ src/a.js && git commit -qam Up && git checkout -q main";

function withNewerGit() {
  const box = new Sandbox({ files: FILES });
  Object.assign(box.env, { PATH: PROGRAMS + delimiter + box.env.PATH, JJ_USER: "Zoë", JJ_EMAIL: "zoe@example.com" });
  return box;
}

it("tells the agent's commits from upstream's where there is no reflog", () => {
  const { box, session, lines, others } = atWork();
  asPerson(box, "git config core.logAllRefUpdates false");
  rmSync(join(box.repo, ".git", "logs"), { recursive: true });
  asPerson(box, UPSTREAM);
  session.bash(`${script("echo one > src/b.js")} && git commit -qam One`);
  session.bash(`${script("echo two >> src/a.js")} && git commit -qa --amend -m Two`);
  session.bash("git rebase -q up");
  session.bash(`${script("echo three > src/c.js")} && git commit -qam Three && git checkout -qb topic`);
  expect([lines(), others()]).toEqual([["+two", "-b", "+one", "-c", "+three"], []]);
});

describeUnless(!existsSync(join(PROGRAMS, "jj")) && `${PROGRAMS} has no git and Jujutsu`, "with newer programs", () => {
  it("knows a reftable's branch, and lets the conflict of a cherry-pick be resolved", () => {
    const box = withNewerGit();
    rmSync(join(box.repo, ".git"), { recursive: true });
    const session = box.session();
    const run = (command) => asPerson(box, command);
    box.git(["init", "-qb", "main", "--ref-format=reftable"]);
    run(`git add -A && git commit -qm Start && ${UPSTREAM} && echo mine > lib/d.js && git commit -qam Mine`);
    expect(session.start().context).toContain("branch: main");
    run("git cherry-pick up; true");
    expect(session.write("lib/d.js", "both\n").decision).toBe("pass");
    run("git add -A");
    expect([session.write("lib/d.js"), session.write("src/b.js")].map(({ decision }) => decision)).toEqual([
      "pass",
      "deny",
    ]);
  });

  it("has a script's writes, and none of upstream's, in a colocated Jujutsu checkout", () => {
    const box = withNewerGit();
    asPerson(box, `${UPSTREAM} && jj git init --colocate`);
    const { session, lines, others } = atWork({ box });
    session.bash(`${script("echo one > src/b.js")} && jj commit -m One`);
    session.bash("jj rebase -d up");
    session.bash(`${script("echo two > src/c.js")} && jj status`);
    expect([lines(), others(), box.read(join(box.repo, "lib/d.js"))]).toEqual([
      ["-b", "+one", "-c", "+two"],
      [],
      "up\n",
    ]);
  });
});

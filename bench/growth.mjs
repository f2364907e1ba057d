// Whether a hook's time grows faster than its job: the same hooks at one size, and at ten times that.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { put, Sandbox } from "../tests/support/sandbox.js";
import { makeEdit, median, sourceText } from "./timing.mjs";

/** The time of both hooks of a command, in ms. `carryOut` is not timed. */
function hooksAround(session, command, carryOut) {
  const call = { tool_name: "Bash", tool_input: { command }, tool_use_id: crypto.randomUUID() };
  const before = timed(() => session.fire("PreToolUse", call));
  carryOut();
  return before + timed(() => session.fire("PostToolUse", call));
}

function timed(work) {
  const started = performance.now();
  work();
  return performance.now() - started;
}

/** Each sets up `size` of its kind, and returns what plays one round. */
const JOBS = {
  "Files changed": {
    size: 200,
    prepare(box, session, size) {
      const write = (version) => {
        for (let index = 0; index < size; index++) put(join(box.repo, "src", `${index}.ts`), `${index}\n${version}\n`);
      };
      write("start");
      for (const args of ["add -A", "commit -qm Many"]) box.git(args.split(" "));
      const git = (args) => hooksAround(session, `git ${args}`, () => box.git(args.split(" ")));
      return (round) => ({
        "a script": hooksAround(session, "node codemod.js", () => write(round)),
        "git stash": git("stash -q"),
        "git stash pop": git("stash pop -q"),
        SessionStart: timed(() => session.start()),
      });
    },
  },
  Edits: {
    size: 200,
    prepare(box, session, size) {
      const quick = box.session({ id: session.id });
      quick.write("src/file-0.ts", sourceText(0));
      for (let index = 0; index < size; index++) makeEdit(box, quick);
      return () => ({
        "an edit": timed(() => makeEdit(box, session)),
        "a script": hooksAround(session, "npm test", () => {}),
        SessionStart: timed(() => session.start()),
      });
    },
  },
  "Closed changes": {
    size: 500,
    prepare(box, session, size, id) {
      session.write("src/file-0.ts", sourceText(0));
      const store = join(box.store, "projects", "shop");
      mkdirSync(join(store, "closed"), { recursive: true });
      for (let index = 0; index < size; index++) {
        cpSync(join(store, "changes", `${id}.touched.jsonl`), join(store, "closed", `CHG-${index}.touched.jsonl`));
      }
      put(join(box.repo, "src", "b.ts"), "other\n");
      for (const args of ["checkout -qb other", "commit -qam Other", "checkout -q main"]) box.git(args.split(" "));
      const checkout = (branch) =>
        hooksAround(session, `git checkout ${branch}`, () => box.git(["checkout", "-q", branch]));
      return () => ({ "a switch of branch and back": checkout("other") + checkout("main") });
    },
  },
};

function measure({ prepare }, size, rounds) {
  const box = new Sandbox();
  const { session, id } = box.approved({ scope: [] }, { run: spawnSync });
  const play = prepare(box, session, size, id);
  // The first round fills the caches.
  const samples = Array.from({ length: rounds + 1 }, (_, round) => play(round)).slice(1);
  rmSync(box.root, { recursive: true });
  return Object.fromEntries(Object.keys(samples[0]).map((name) => [name, median(samples.map((each) => each[name]))]));
}

/** For each job and its hooks, the size and the two times. */
export function measureGrowth(rounds) {
  return Object.entries(JOBS).flatMap(([kind, job]) => {
    const [small, large] = [job.size, job.size * 10].map((size) => measure(job, size, rounds));
    return Object.keys(small).map((name) => ({
      kind,
      name,
      size: job.size,
      smallMs: small[name],
      largeMs: large[name],
    }));
  });
}

// Recording in large checkouts, beside what a snapshot of the whole tree would cost.
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { put, Sandbox } from "../tests/support/sandbox.js";
import { makeEdit, median, sourceText, timeCall, timeEdit, timeRounds } from "./timing.mjs";

const EDITS = 40;
const MEGABYTE = 1024 * 1024;

function megabytesIn(folder) {
  const sizes = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, name)));
  return sizes.reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0) / MEGABYTE;
}

function fill(folder, count) {
  for (let index = 0; index < count; index++) {
    put(join(folder, String(index % 500), `${index}.ts`), `export const number = ${index};\n`);
  }
}

function timed(work) {
  const started = performance.now();
  work();
  return performance.now() - started;
}

function timeShell(box, session, rounds) {
  return timeRounds(box, session, rounds, (hook) => {
    makeEdit(box, session);
    timeCall("a shell command", hook);
  });
}

/** A repository of 100,000 tracked files, and the same 40 edits recorded by us and by a snapshot after each. */
export function measureLargeRepository(rounds) {
  const box = new Sandbox();
  fill(join(box.repo, "packages"), 100_000);
  for (const args of ["config gc.auto 0", "add -A", "commit -qm Large"]) box.git(args.split(" "));
  // Its edits are timed whole, so each hook starts Node.
  const { session } = box.approved({}, { run: spawnSync });
  session.start();

  const shadow = join(box.root, "snapshots.git");
  box.git(["init", "-q", "--bare", shadow]);
  const env = { ...box.env, GIT_DIR: shadow, GIT_WORK_TREE: box.repo };
  const snapshot = () =>
    timed(() =>
      ["add -A", "write-tree"].forEach((args) => execFileSync("git", args.split(" "), { cwd: box.repo, env })),
    );
  const firstMs = snapshot();
  const edits = Array.from({ length: EDITS }, (_, index) => ({
    ours: timed(() => session.write(`src/file-${index}.ts`, sourceText(index))),
    whole: snapshot(),
  }));
  const recording = { ms: median(edits.map(({ ours }) => ours)), megabytes: megabytesIn(join(box.data, "work")) };
  const baseline = { firstMs, ms: median(edits.map(({ whole }) => whole)), megabytes: megabytesIn(shadow) };

  const edit = timeRounds(box, session, rounds, (hook) => timeEdit(box, hook));
  const shell = timeShell(box, session, Math.min(rounds, 5));
  rmSync(box.root, { recursive: true });
  return { edit, shell, recording, baseline };
}

/** PostToolUse on a shell command without and with 30,000 untracked files, and what 2 GB of data add to what is kept. */
export function measureUntracked(rounds) {
  const box = new Sandbox();
  const { session } = box.approved({ scope: [] });
  session.start();
  session.write("src/file-0.ts", sourceText(0));
  const ratioAfter = () => timeShell(box, session, rounds)["PostToolUse on a shell command"].ratio;
  const none = ratioAfter();

  const contents = join(box.data, "work", "contents");
  const before = megabytesIn(contents);
  for (let index = 0; index < 1024; index++) {
    const path = join(box.repo, "data", `${index}.csv`);
    put(path, `${index}\n`);
    truncateSync(path, 2 * MEGABYTE);
  }
  session.bash("node -v");
  const dataMegabytes = megabytesIn(contents) - before;
  rmSync(join(box.repo, "data"), { recursive: true });

  fill(join(box.repo, "generated"), 30_000);
  const many = ratioAfter();
  const keptMegabytes = megabytesIn(join(box.data, "work"));
  rmSync(box.root, { recursive: true });
  return { none, many, keptMegabytes, dataMegabytes };
}

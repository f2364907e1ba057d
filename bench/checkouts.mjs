// Recording in large checkouts, beside what a snapshot of the whole tree would cost.
import { execFileSync } from "node:child_process";
import { readdirSync, rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { put, Sandbox } from "../tests/support/sandbox.js";
import { editHooks, median, shellHooks, sourceText, timerFor } from "./timing.mjs";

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

/** A repository of 100,000 tracked files, and the same 40 edits recorded by us and by a snapshot after each. */
export function measureLargeRepository(pairs) {
  const box = new Sandbox();
  fill(join(box.repo, "packages"), 100_000);
  for (const args of ["config gc.auto 0", "add -A", "commit -qm Large"]) box.git(args.split(" "));
  const { session } = box.approved();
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

  const measure = timerFor(box, session, pairs);
  const [edit, shell] = [editHooks(box, session), shellHooks(session)];
  const few = timerFor(box, session, 5);
  const results = {
    gate: measure(edit.gate),
    after: measure(edit.after),
    shellGate: few(shell.gate),
    shellAfter: few(shell.after),
  };
  rmSync(box.root, { recursive: true });
  return { ...results, recording, baseline };
}

/** PostToolUse on a shell command without and with 30,000 untracked files, and what 2 GB of data add to what is kept. */
export function measureUntracked(pairs) {
  const box = new Sandbox();
  const { session } = box.approved({ scope: [] });
  session.start();
  session.write("src/file-0.ts", sourceText(0));
  const measure = timerFor(box, session, pairs);
  const { after } = shellHooks(session);
  const none = measure(after).ratio;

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
  const crowded = measure(after).ratio;
  const keptMegabytes = megabytesIn(join(box.data, "work"));
  rmSync(box.root, { recursive: true });
  return { none, crowded, keptMegabytes, dataMegabytes };
}

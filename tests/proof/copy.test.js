import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { TestBed } from "../../hook-bridge/actions/proof/test-bed";
import { repoint } from "../../hook-bridge/store/repository/copy/repoint";
import { swapperFor } from "../../hook-bridge/store/repository/copy/swaps";
import { CLI, put } from "../support/sandbox.js";
import { ADD, changed, copiesIn, MATH, nodeTests, SUM, ZERO } from "./project.js";

const FIX = { "src/math.js": ADD.fixed, "test/math.test.js": nodeTests("../dist/math.js", { ...ZERO, ...SUM }) };

/** Every entry below a folder, with its bytes, mode and time. */
function contentsOf(folder) {
  return readdirSync(folder, { withFileTypes: true }).map((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return [entry.name, contentsOf(path)];
    const { mode, mtimeMs } = lstatSync(path);
    const bytes = entry.isSymbolicLink() ? readlinkSync(path) : readFileSync(path);
    return [entry.name, mode, mtimeMs, createHash("sha1").update(bytes).digest("hex")];
  });
}

/** Its `dist` is a link to a folder outside, as in a worktree that shares its builds, and its check names the checkout. */
function building(extra = "true") {
  const outside = (box) => join(box.root, "shared");
  const project = changed({
    files: { ...MATH, ".gitignore": "dist\nnode_modules\n.env\nown\ndisk\ntool\n" },
    settings: { proof: "on-request" },
    env: (box) => ({ SHOP: box.repo }),
    setUp(box) {
      put(join(outside(box), "package.json"), "{}");
      symlinkSync(outside(box), join(box.repo, "dist"));
      symlinkSync(join(box.repo, "src"), join(box.repo, "own"));
      put(join(box.root, "programs/tool"), "#!/bin/sh\n");
      chmodSync(join(box.root, "programs/tool"), 0o755);
      symlinkSync(join(box.root, "programs/tool"), join(box.repo, "tool"));
      symlinkSync("/", join(box.repo, "disk"));
      put(join(box.repo, ".env"), "SECRET=1\n");
      put(join(box.repo, "node_modules/left-pad/index.js"), "");
    },
    checks: [
      `cd "$SHOP" && rm -rf node_modules/* && cp own/math.js dist/ && date +%N > node_modules/stamp && ./tool && echo : >> tool`,
      extra,
      "node --test test/math.test.js",
    ],
    tasks: [FIX],
  });
  expect(project.verify().status).toBe(0);
  return {
    ...project,
    snapshot: () => [project.box.repo, outside(project.box), join(project.box.root, "programs")].map(contentsOf),
  };
}

describe("the copy", () => {
  it("keeps a check that installs and builds from the checkout, its ignored folders and .git", () => {
    const { box, session, snapshot, standing } = building();
    const before = snapshot();
    session.pace(["prove"]);
    expect(snapshot()).toEqual(before);
    expect([standing().proof, copiesIn(box)]).toEqual(["proven", []]);
  });

  it("is private, and is removed after a kill at any point, which changes nothing", async () => {
    const hold = 'echo run >> "$HOME/runs"; if test "$(wc -l < "$HOME/runs")" -eq "${HOLD_AT:-0}"; then sleep 300; fi';
    const { box, session, snapshot, standing } = building(hold);
    const before = snapshot();
    // While it is made, in the control, and with the old source swapped in.
    for (const [signal, holdAt] of [
      ["SIGKILL", 0],
      ["SIGKILL", 1],
      ["SIGKILL", 2],
      ["SIGTERM", 2],
    ]) {
      put(join(box.home, "runs"), "");
      const env = { ...session.shellEnv, HOLD_AT: String(holdAt || 1) };
      const child = spawn(process.execPath, [CLI, "prove"], { cwd: box.repo, env });
      const closed = once(child, "close");
      const copy = await vi.waitUntil(() => copiesIn(box)[0], { timeout: 30_000, interval: 1 });
      expect(statSync(join(box.env.TMPDIR, copy)).mode & 0o777).toBe(0o700);
      await vi.waitUntil(() => box.read(join(box.home, "runs")).split("\n").length > holdAt, 30_000);
      child.kill(signal);
      await closed;
      await vi.waitUntil(() => copiesIn(box).length === 0, 30_000);
      expect(snapshot()).toEqual(before);
    }
    expect([box.phases(), standing().proof]).toEqual([["verified"], "inconclusive"]);
  });

  it("is removed by the next session where its remover was killed too, unless it is in use", () => {
    const { box } = changed({ tasks: [FIX] });
    const [left, used, notOurs] = ["pace-proof-0a1b2c3d-4e5f", "pace-proof-1a1b2c3d-4e5f", "pace-proof-notes"];
    for (const name of [left, used, notOurs]) put(join(box.env.TMPDIR, name, "shop/.env"), "SECRET=1\n");
    for (const name of [left, notOurs]) utimesSync(join(box.env.TMPDIR, name), 1, 1);
    box.session().start();
    expect(copiesIn(box)).toEqual([used, notOurs]);
  });

  it.each([
    ["is not begun for checks that cannot run twice in the time", 70_000, 120_000, "echo ran"],
    ["has its run ended when the time is up", 1, 500, "sleep 300"],
  ])("%s", async (_, durationMs, budgetMs, command) => {
    const checkout = join(process.env.HOME, "small");
    put(join(checkout, "a.js"), "");
    const results = [{ command, outcome: "passed", durationMs }];
    const { signal } = new AbortController();
    const bed = new TestBed({ checkout, results, changed: [], env: process.env, signal, timeoutMs: 600_000, budgetMs });
    await expect(bed.control().finally(() => bed.close())).rejects.toMatchObject({ doubt: "out-of-time" });
  });

  it("gives a swapped file another second than it had, by which Python tells a stale cache", async () => {
    const root = join(process.env.HOME, "swapped/shop");
    put(join(root, "a.py"), "a = 1\n");
    const second = async () => Math.floor(statSync(join(root, "a.py")).mtimeMs / 1000);
    const before = await second();
    const swap = swapperFor({ root, moves: [] });
    expect(await swap(new Map([["a.py", { bytes: "a = 2\n", mode: "100644" }]]), second)).toBeGreaterThan(before);
  });

  it("is named wherever the checkout was, and nowhere else", () => {
    const text = "/code/shop/src:/code/shop2:/old/code/shop:'/code/shop' file:///code/shop";
    expect(repoint(text, [["/code/shop", "/$&"]])).toBe("/$&/src:/code/shop2:/old/code/shop:'/$&' file:///$&");
  });
});

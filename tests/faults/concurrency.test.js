import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { CLI, planText, Sandbox } from "../support/sandbox.js";
import { obsidianScript } from "./rig.js";

async function node(box, args, { input = "", cwd = box.repo } = {}) {
  const running = promisify(execFile)(process.execPath, args, { cwd, env: box.env });
  running.child.stdin.end(input);
  return (await running).stdout;
}

it("keeps two ticks and an approval that land at once, behind a lock that a killed process left", async () => {
  const box = new Sandbox();
  box.approved();
  const { id } = box.planned();
  const script = obsidianScript(box);
  mkdirSync(join(box.store, "projects/shop/lock"));
  utimesSync(join(box.store, "projects/shop/lock"), 1, 1);

  const commands = [
    [CLI, "task", "done", "T-001"],
    [CLI, "task", "done", "T-002"],
    [script, "approve", id],
  ];
  await Promise.all(commands.map((args) => node(box, args)));
  expect(box.phases()).toEqual(["executing", "verifying"]);
  expect(box.read("task.md").match(/<!-- APPROVED -->/g)).toHaveLength(2);
});

it("loses nothing and repeats no ID when 16 processes start a project, create and tick at once", async () => {
  const box = new Sandbox();
  const titles = Array.from({ length: 16 }, (_, index) => `Change ${index}`);
  await Promise.all(
    titles.map(async (title) => {
      const created = await node(box, [CLI, "new"], { input: planText({ title }) });
      await node(box, [CLI, "task", "done", /T-\d+/.exec(created)[0]]);
    }),
  );

  const { changes } = box.status();
  expect(changes.map(({ title }) => title).sort()).toEqual(titles.sort());
  expect(new Set(changes.flatMap(({ id, tasks }) => [id, ...tasks.map((task) => task.id)])).size).toBe(16 * 3);
  expect(changes.map(({ tasks }) => tasks.map(({ status }) => status))).toEqual(titles.map(() => ["x", " "]));
  expect(box.read("implementation_plan.md").match(/^(- \[ \]|###) CHG-/gm)).toHaveLength(16 * 2);
  expect(box.cli(["doctor"]).status).toBe(0);
});

it("gives repositories of one name a project each when they start at once", async () => {
  const box = new Sandbox();
  const folders = ["a", "b", "c", "d"].map((parent) => box.repository(`${parent}/shop`));
  await Promise.all(folders.map((cwd) => node(box, [CLI, "new"], { cwd, input: planText({ title: cwd }) })));
  expect(readdirSync(join(box.vault, "projects")).sort()).toEqual(["shop", "shop-2", "shop-3", "shop-4"]);
  for (const cwd of folders) expect(box.status(cwd).changes.map(({ title }) => title)).toEqual([cwd]);
});

// The built plugin in jsdom, in a vault of 200 projects and 5,000 tasks.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { print } from "../scripts/print.mjs";

const [PROJECTS, TASKS_EACH, EDITS, LOADS] = [200, 25, 15, 7];
const median = (times) => times.toSorted((one, other) => one - other)[times.length >> 1];
const SELF = fileURLToPath(import.meta.url);

/** Times are in milliseconds. It runs in a process of its own, because it replaces the environment. */
export function measurePlugin() {
  return JSON.parse(execFileSync(process.execPath, [SELF], { encoding: "utf8" }));
}

async function measure() {
  const { openObsidian, startInJsdom, until } = await import("../tests/support/jsdom-host.js");
  const { put, Sandbox } = await import("../tests/support/sandbox.js");
  (await import("../tests/support/stand-in.js")).enterTemporaryHome();

  const box = new Sandbox();
  const { id } = box.approved({ tasks: Array.from({ length: TASKS_EACH }, (_, index) => `Step ${index + 1}`) });
  const record = JSON.parse(box.read(join(box.store, "projects", "shop", "changes", `${id}.json`)));
  const projects = [{ name: "shop", roots: [box.repo] }];
  while (projects.length < PROJECTS) {
    const name = `project-${projects.length}`;
    const root = join(box.root, name);
    fs.mkdirSync(root);
    fs.cpSync(box.artifacts, join(box.vault, "projects", name), { recursive: true });
    fs.rmSync(join(box.vault, "projects", name, "linked repository.md"));
    const approved = JSON.stringify({ ...record, receipt: { ...record.receipt, root } });
    if (projects.length % 10 > 0) put(join(box.store, "projects", name, "changes", `${id}.json`), approved);
    projects.push({ name, roots: [root] });
  }
  put(join(box.store, "projects.json"), JSON.stringify({ version: 2, projects }));

  const obsidian = await openObsidian(box);
  const loaded = performance.now();
  await obsidian.command("open-control-center");
  await until(() => obsidian.document.querySelector(".pace-need"));
  const needsShown = performance.now() - loaded;
  await until(() => obsidian.all(".pace-project").length === PROJECTS);
  const firstReading = performance.now() - loaded;
  await sleep(3000);

  const section = obsidian.document.querySelector('[data-project="shop"]');
  const delays = [];
  const read = new Set();
  obsidian.bridges()[0].stdout.on("data", (answers) => {
    for (const [, name] of answers.matchAll(/\{"name":"([^"]+)","root"/g)) read.add(name);
  });
  for (let done = 1; done <= EDITS; done++) {
    const started = performance.now();
    box.rewrite("task.md", (text) => text.replace("- [ ] T-", "- [x] T-"));
    await until(() => section.textContent.includes(`${done}/${TASKS_EACH}`));
    delays.push(performance.now() - started);
    await sleep(200);
  }
  await obsidian.close();

  const loads = [obsidian.window.timing];
  while (loads.length < LOADS) {
    const { window } = await startInJsdom(box);
    loads.push(window.timing);
    window.plugin.unload();
    window.close();
  }
  const [evaluate, onload] = ["evaluate", "onload"].map((part) => median(loads.map((load) => load[part])));
  const times = {
    evaluate,
    onload,
    needsShown,
    firstReading,
    changeShown: median(delays),
    slowestChangeShown: Math.max(...delays),
  };
  return {
    projects: PROJECTS,
    tasks: PROJECTS * TASKS_EACH,
    ...Object.fromEntries(Object.entries(times).map(([name, time]) => [name, Math.round(time)])),
    projectsReread: read.size,
  };
}

if (process.argv[1] === SELF) {
  const figures = await measure();
  print(JSON.stringify(figures));
}

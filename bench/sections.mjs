// What the benchmark measures, and the targets. Each section can run alone.
import { measureLargeRepository, measureUntracked } from "./checkouts.mjs";
import { measureContext, measureTypo } from "./context.mjs";
import { measureGrowth } from "./growth.mjs";
import { measureHooks } from "./hooks.mjs";
import { measurePlugin } from "./plugin.mjs";
import { measureProof } from "./proof.mjs";
import { measureReview } from "./review.mjs";
import { printTable, printTargets, ratioTarget } from "./tables.mjs";
import { measureWhy } from "./why.mjs";
import { print } from "../scripts/print.mjs";

/** Ratios to a bare Node start. */
const HOOK_TARGETS = {
  "Gate on an edit": 1.5,
  "Gate on an edit, denying": 1.5,
  "PostToolUse on an edit": 1.5,
  "Gate on a shell command": 2.4,
  "PostToolUse on a shell command": 2.4,
  "Gate on an MCP call": 2.4,
  "PostToolUse on an MCP call": 2.4,
  "Stop, blocking": 2.4,
  "Stop, after the checks pass": 2.4,
  SessionStart: 2.6,
};

/** Each size is a number of closed changes and one of notes. */
function hooksAt(sizes, rounds) {
  const results = sizes.map(([changes, notes]) => measureHooks({ changes, notes, rounds }));
  const cell = ({ ratio, megabytes }) => `${ratio.toFixed(2)}, ${megabytes.toFixed(1)} MB`;
  const bareMs = results[0]["Gate on an edit"].baseMs.toFixed(0);
  print(`Median of ${rounds} paired ratios to a bare start (${bareMs} ms), and memory at the end over it.\n`);
  printTable(
    ["Closed changes / notes", ...sizes.map((size) => size.join(" / "))],
    Object.keys(results[0]).map((name) => [name, ...results.map((result) => cell(result[name]))]),
  );
  return results;
}

function hooks(rounds) {
  const [result] = hooksAt([[2000, 2000]], rounds);
  printTargets([
    ...Object.entries(HOOK_TARGETS).map(([name, limit]) => ratioTarget(name, result[name].ratio, limit)),
    ["Memory on an edit, MB", result["Gate on an edit"].megabytes, 10],
  ]);
}

function sizes(rounds) {
  const small = [20, 200];
  const [, largest] = hooksAt([small, [2000, 20_000]], rounds);
  printTargets([ratioTarget("SessionStart with 20,000 notes", largest.SessionStart.ratio, 3)]);
}

async function context() {
  const { characters, calls } = await measureContext();
  printTargets([
    ["Characters for 8 tasks and 40 edits", characters, 2000],
    ["Bookkeeping calls for them: one for each task, and three", calls, 11],
    ["Characters for a typo, with no pace call", measureTypo(), 400],
  ]);
}

function large(rounds) {
  const { edit, shell, recording, baseline } = measureLargeRepository(rounds);
  printTargets(
    Object.entries(edit).map(([name, { ratio }]) => ratioTarget(`${name}, 100,000 files`, ratio, HOOK_TARGETS[name])),
  );
  const shellRatios = Object.values(shell).map(({ ratio }) => ratio.toFixed(1));
  print(
    `Both hooks of an edit take ${recording.ms.toFixed(0)} ms, and 40 edits keep ${recording.megabytes.toFixed(1)} MB.`,
    `A snapshot of the whole tree takes ${baseline.firstMs.toFixed(0)} ms at first and then ${baseline.ms.toFixed(0)} ms, and keeps ${baseline.megabytes.toFixed(1)} MB.`,
    `A shell command's hooks take ${shellRatios.join(" and ")} times a bare start.`,
  );
}

function untracked(rounds) {
  const { none, many, keptMegabytes, dataMegabytes } = measureUntracked(rounds);
  printTargets([
    ["PostToolUse on a shell command, 30,000 untracked files over none", many / none, 3],
    ["Kept of 2 GB of untracked data, MB", dataMegabytes, 0],
  ]);
  print(
    `With 30,000 untracked files, that hook takes ${many.toFixed(2)} times a bare start,`,
    `against ${none.toFixed(2)}, and the record of work has ${keptMegabytes.toFixed(2)} MB.`,
  );
}

function proof() {
  const rows = [1000, 30_000].map((files) => {
    const { checksMs, addedMs } = measureProof(files);
    const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;
    return [files.toLocaleString("en"), seconds(checksMs), seconds(addedMs), (addedMs / checksMs).toFixed(1)];
  });
  printTable(["Files", "The checks", "Proof adds", "Times the checks' own"], rows);
}

function growth(rounds) {
  const results = measureGrowth(Math.min(rounds, 5));
  const nameOf = ({ kind, size, name }) => `${kind}, ${size} and ${size * 10}: ${name}`;
  printTable(
    ["Hooks", "ms", "At ten times the size"],
    results.map((each) => [nameOf(each), each.smallMs.toFixed(0), each.largeMs.toFixed(0)]),
  );
  printTargets(results.map((each) => [nameOf(each), each.largeMs / each.smallMs, 10]));
}

function why() {
  const { telling, common } = measureWhy(5000);
  printTargets([
    ["pace why with 5,000 closed changes, ms", telling, 1000],
    ["The same for a line that every change wrote, ms", common, 1000],
  ]);
}

function plugin() {
  const figures = measurePlugin();
  printTargets([
    ["onload, ms", figures.onload, 50],
    ["Needs you shows, ms", figures.needsShown, 500],
    ["An edit shows, slowest, ms", figures.slowestChangeShown, 300],
    ["Projects read again for it", figures.projectsReread, 1],
  ]);
  print(
    `With ${figures.projects} projects and ${figures.tasks} tasks, main.js evaluates in ${figures.evaluate} ms.`,
    `The first reading takes ${figures.firstReading} ms, and an edit shows in ${figures.changeShown} ms (median).`,
  );
}

function review() {
  const figures = measureReview();
  if (!figures) return print("Not measured: Chromium is not on PATH.");
  printTargets([[`${figures.files} files and ${figures.lines} lines: first screen, ms`, figures.firstScreen, 500]]);
  print(`The review lists all of its files after ${figures.allListed} ms (median).`);
}

export const SECTIONS = { hooks, sizes, context, large, untracked, growth, proof, why, plugin, review };

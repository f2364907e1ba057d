// `npm run bench`. Everything happens in a temporary home. Exits 1 if a target is missed.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { enterScratchHome } from "../scripts/scratch-environment.mjs";
import { measureLargeRepository, measureUntracked } from "./checkouts.mjs";
import { measureContext, measureTypo } from "./context.mjs";
import { measureHooks } from "./hooks.mjs";
import { measurePlugin } from "./plugin.mjs";
import { measureReview } from "./review.mjs";
import { EDIT_ROUNDS } from "./timing.mjs";

/** Closed changes and notes. The targets are for the second. */
const SIZES = [
  [20, 200],
  [2000, 2000],
  [2000, 20_000],
];
const TARGETS = {
  "Gate on an edit": 1.3,
  "PostToolUse on an edit": 1.3,
  "Gate on an edit, denying": 1.5,
  "Gate on a shell command": 1.5,
  "Stop, blocking": 1.4,
  "Stop, after the checks pass": 1.4,
  SessionStart: 2,
};

const { values } = parseArgs({ options: { pairs: { type: "string", default: "41" } } });
const pairs = Number(values.pairs);
const home = realpathSync.native(mkdtempSync(join(tmpdir(), "pace-bench-")));
process.on("exit", () => rmSync(home, { recursive: true, force: true }));
enterScratchHome(home);

const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
function judge(name, value, limit) {
  row(name, Number(value.toFixed(2)), `≤ ${limit}`, value <= limit ? "met" : "MISSED");
  if (value > limit) process.exitCode = 1;
}

const results = SIZES.map(([changes, notes]) => measureHooks({ changes, notes, pairs }));
const [, aimed, largest] = results;
const edit = aimed["Gate on an edit"];
console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}. A bare start takes ${edit.baseMs.toFixed(0)} ms.`,
);
console.log(
  `Median of ${pairs} paired ratios to a bare start (${pairs * EDIT_ROUNDS} for an edit that passes), and peak memory over it.\n`,
);
row("Closed changes / notes", ...SIZES.map((size) => size.join(" / ")));
row(...Array(SIZES.length + 1).fill("---"));
for (const name of Object.keys(aimed)) {
  row(name, ...results.map((result) => `${result[name].ratio.toFixed(2)}, ${result[name].megabytes.toFixed(1)} MB`));
}

console.log();
row("Target", "Measured", "Limit", "");
row(...Array(4).fill("---"));
for (const [name, limit] of Object.entries(TARGETS)) judge(name, aimed[name].ratio, limit);
const bothHooks = (call) => aimed[`Gate on ${call}`].ratio + aimed[`PostToolUse on ${call}`].ratio;
judge("A compared MCP call, over a shell command", bothHooks("an MCP call") / bothHooks("a shell command"), 1);
judge("SessionStart with 20,000 notes", largest.SessionStart.ratio, 3);
judge("Peak memory on an edit, MB", edit.megabytes, 10);
const { characters, calls } = await measureContext();
judge("Characters for 8 tasks and 40 edits", characters, 2000);
judge("Bookkeeping calls for them: one for each task, and three", calls, 11);
judge("Characters for a typo, with no pace call", measureTypo(), 400);

const large = measureLargeRepository(pairs);
judge("Gate on an edit, 100,000 files", large.gate.ratio, 1.35);
judge("PostToolUse on an edit, 100,000 files", large.after.ratio, 1.35);
const untracked = measureUntracked(pairs);
judge("PostToolUse on a shell command, 30,000 untracked files over none", untracked.crowded / untracked.none, 3);
judge("Kept of 2 GB of untracked data, MB", untracked.dataMegabytes, 0);

const plugin = measurePlugin();
judge("Plugin: onload, ms", plugin.onload, 50);
judge("Plugin: Needs you shows, ms", plugin.needsShown, 500);
judge("Plugin: an edit shows, slowest, ms", plugin.slowestChangeShown, 300);
judge("Plugin: projects read again for it", plugin.projectsReread, 1);
const review = measureReview();
if (review)
  judge(`Review of ${review.files} files and ${review.lines} lines: first screen, ms`, review.firstScreen, 500);
else row("Review: first screen", "not measured", "≤ 500", "Chromium is not on PATH");
console.log(
  `\nWith ${plugin.projects} projects and ${plugin.tasks} tasks, main.js evaluates in ${plugin.evaluate} ms.`,
);
console.log(
  `The first reading takes ${plugin.firstReading} ms, and an edit shows in ${plugin.changeShown} ms (median).`,
);
if (review) console.log(`The review lists all of its files after ${review.allListed} ms (median).`);

const { recording, baseline, shellGate, shellAfter } = large;
console.log(
  `\nWith 100,000 files, both hooks of an edit take ${recording.ms.toFixed(0)} ms, and 40 edits keep ${recording.megabytes.toFixed(1)} MB.`,
  `A snapshot of the whole tree takes ${baseline.firstMs.toFixed(0)} ms at first and then ${baseline.ms.toFixed(0)} ms, and keeps ${baseline.megabytes.toFixed(1)} MB.`,
  `A shell command's hooks take ${shellGate.ratio.toFixed(1)} and ${shellAfter.ratio.toFixed(1)} times a bare start there.`,
);
console.log(
  `With 30,000 untracked files, PostToolUse on a shell command takes ${untracked.crowded.toFixed(2)} times a bare start,`,
  `against ${untracked.none.toFixed(2)}, and the record of work has ${untracked.keptMegabytes.toFixed(2)} MB.`,
);

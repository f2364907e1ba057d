// Times an installed hook against a bare Node start.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readReply, registeredHooks } from "../scripts/installed-hooks.mjs";
import { RENEWING } from "../tests/support/sandbox.js";

const WARM_UPS = 3;
/** The hooks of an edit are closest to their targets, so they are timed this many times as often. */
export const EDIT_ROUNDS = 5;
export const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];

/** Its function gives the median of `pairs * rounds` paired time ratios, and the peak memory over bare Node's in MB. */
export function timerFor(box, session, pairs) {
  const [bare, probe, peakFile] = ["bare.cjs", "probe.cjs", "peak"].map((name) => join(box.root, name));
  writeFileSync(bare, "");
  writeFileSync(
    probe,
    `process.on("exit", () => require("fs").writeFileSync(${JSON.stringify(peakFile)}, String(process.resourceUsage().maxRSS)));`,
  );

  return function measure({ event, fields, expected = "pass", before, rounds = 1 }) {
    const payload = session.payload(event, fields);
    const { command, args } = registeredHooks(box.config, payload)[0];
    const options = { input: JSON.stringify(payload), env: session.hookEnv, cwd: box.repo, encoding: "utf8" };
    const time = (words) => {
      const started = performance.now();
      const result = spawnSync(command, words, options);
      return { ms: performance.now() - started, result };
    };
    const peak = (words) => (time(["--require", probe, ...words]), Number(readFileSync(peakFile, "utf8")) / 1024);

    before?.();
    session.fire(event, fields, RENEWING);
    const runs = Array.from({ length: WARM_UPS + pairs * rounds }, (_, index) => {
      before?.();
      // Whichever goes first has the colder caches, so they take turns.
      const [one, other] = (index % 2 ? [args, [bare]] : [[bare], args]).map(time);
      const [hook, base] = index % 2 ? [one, other] : [other, one];
      const { decision, reason } = readReply(hook.result);
      if (decision !== expected) throw new Error(`${event} answered ${decision}, not ${expected}: ${reason}`);
      return { ratio: hook.ms / base.ms, base: base.ms };
    }).slice(WARM_UPS);
    return {
      ratio: median(runs.map(({ ratio }) => ratio)),
      baseMs: median(runs.map(({ base }) => base)),
      megabytes: median([1, 2, 3].map(() => (before?.(), peak(args) - peak([bare])))),
    };
  };
}

/** An edit of a 300-line file, as its two hooks see it. Each one changes the file, so each is recorded. */
export function editHooks(box, session) {
  const file_path = join(box.repo, "src", "file-0.ts");
  const fields = { tool_name: "Edit", tool_input: { file_path, old_string: "a", new_string: "b" } };
  let count = 0;
  const edit = () => {
    session.fire("PreToolUse", fields);
    writeFileSync(file_path, sourceText(++count));
  };
  return {
    gate: { event: "PreToolUse", fields, rounds: EDIT_ROUNDS },
    after: { event: "PostToolUse", fields, before: edit, rounds: EDIT_ROUNDS },
    make: () => (edit(), session.fire("PostToolUse", fields)),
  };
}

export function sourceText(version) {
  return Array.from(
    { length: 300 },
    (_, line) => `export const value${line} = ${line === 150 ? version : line};\n`,
  ).join("");
}

/** The gate cannot see what this writes, so the checkout is compared across it. */
export function shellHooks(session, tool_name = "Bash", tool_input = { command: "npm test 2>&1 | tail -20" }) {
  const fields = { tool_name, tool_use_id: "bench", tool_input };
  return {
    gate: { event: "PreToolUse", fields },
    after: { event: "PostToolUse", fields, before: () => session.fire("PreToolUse", fields) },
  };
}

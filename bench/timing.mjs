// Times installed hooks against a bare Node start, in the order in which a session runs them.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readReply, registeredHooks } from "../scripts/installed-hooks.mjs";
import { RENEWING } from "../tests/support/sandbox.js";

/** These rounds fill the bytecode caches. */
const WARM_UPS = 2;

export const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];

/**
 * Plays `round` again and again. It is given `hook(name, event, fields, expected)`, which runs that hook and times it.
 * For each name, the result has the median ratio to a bare start, and its memory at the end over that one's, in MB.
 * The system's figure for the peak will not do: a child starts with its parent's.
 */
export function timeRounds(box, session, rounds, round) {
  const [bare, probe, memoryFile] = ["bare.cjs", "probe.cjs", "memory"].map((name) => join(box.root, name));
  writeFileSync(bare, "");
  writeFileSync(
    probe,
    `process.on("exit", () => require("fs").writeFileSync(${JSON.stringify(memoryFile)}, String(process.memoryUsage.rss() / 1024)));`,
  );

  const play = (measure) =>
    round((name, event, fields, expected = "pass") => {
      const payload = session.payload(event, fields);
      const { command, args } = registeredHooks(box.config, payload)[0];
      const start = (words, env) => {
        const options = { input: JSON.stringify(payload), env: { ...session.hookEnv, ...env }, cwd: box.repo };
        const started = performance.now();
        const result = spawnSync(command, words, { ...options, encoding: "utf8" });
        return { ms: performance.now() - started, result };
      };
      const { decision, reason } = readReply(measure(name, args, start).result);
      if (decision !== expected) throw new Error(`${name} answered ${decision}, not ${expected}: ${reason}`);
    });

  for (let index = 0; index < WARM_UPS; index++) play((_name, args, start) => start(args, RENEWING));

  const samples = {};
  for (let index = 0; index < rounds; index++) {
    play((name, args, start) => {
      // Whichever goes first has the colder caches, so they take turns.
      const [hook, base] = index % 2 ? [start(args), start([bare])] : [start([bare]), start(args)].reverse();
      (samples[name] ??= []).push({ ratio: hook.ms / base.ms, base: base.ms });
      return hook;
    });
  }

  const results = {};
  play((name, args, start) => {
    const withMemory = (words) => ({
      ...start(["--require", probe, ...words]),
      kilobytes: Number(readFileSync(memoryFile)),
    });
    const [hook, base] = [withMemory(args), withMemory([bare])];
    results[name] = {
      ratio: median(samples[name].map(({ ratio }) => ratio)),
      baseMs: median(samples[name].map(({ base }) => base)),
      megabytes: (hook.kilobytes - base.kilobytes) / 1024,
    };
    return hook;
  });
  return results;
}

export function sourceText(version) {
  return Array.from(
    { length: 300 },
    (_, line) => `export const value${line} = ${line === 150 ? version : line};\n`,
  ).join("");
}

let version = 0;

/** The call for an edit of one line among 300, and what carries it out. */
export function nextEdit(box) {
  const file_path = join(box.repo, "src", "file-0.ts");
  const [old_string] = /value150 = \d+/.exec(readFileSync(file_path, "utf8"));
  const tool_input = { file_path, old_string, new_string: `value150 = ${++version}` };
  return {
    call: { tool_name: "Edit", tool_use_id: randomUUID(), tool_input },
    carryOut: () => writeFileSync(file_path, sourceText(version)),
  };
}

/** An edit whose hooks are not timed. */
export function makeEdit(box, session) {
  const { call, carryOut } = nextEdit(box);
  session.tool(call.tool_name, call.tool_input, carryOut);
}

export function timeEdit(box, hook) {
  const { call, carryOut } = nextEdit(box);
  hook("Gate on an edit", "PreToolUse", call);
  carryOut();
  hook("PostToolUse on an edit", "PostToolUse", call);
}

/** The gate cannot see what these write, so the checkout is compared across them. */
const CALLS = {
  "a shell command": { tool_name: "Bash", tool_input: { command: "npm test 2>&1 | tail -20" } },
  "an MCP call": { tool_name: "mcp__ide__run_tests", tool_input: { pattern: "src/**" } },
};

export function timeCall(kind, hook) {
  const call = { ...CALLS[kind], tool_use_id: randomUUID() };
  hook(`Gate on ${kind}`, "PreToolUse", call);
  hook(`PostToolUse on ${kind}`, "PostToolUse", call);
}

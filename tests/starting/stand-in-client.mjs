// Answers as Claude Code's command line does. Each session is a process that goes through the installed hooks.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { print } from "../../scripts/print.mjs";
import { ScriptedSession } from "../../scripts/scripted-session.mjs";
import { isAlive } from "../support/processes.js";

const folder = join(process.env.HOME, "stand-in");
/** A test says how it behaves by files with these names. */
const is = (state) => existsSync(join(folder, state));
const args = process.argv.slice(2);

function sessions() {
  return readdirSync(folder)
    .filter((name) => name.endsWith(".session"))
    .map((name) => JSON.parse(readFileSync(join(folder, name), "utf8")))
    .map(({ pid, ...rest }) => (pid && isAlive(pid) ? { ...rest, pid } : { state: "stopped", ...rest }));
}

function background() {
  if (is("untrusted")) {
    process.stderr.write("Workspace not trusted.\n");
    process.exit(1);
  }
  const prompt = readFileSync(0, "utf8");
  const wanted = args.includes("--resume") ? args[args.indexOf("--resume") + 1] : undefined;
  const known = sessions().find(({ sessionId }) => sessionId === wanted);
  const isCopy = known && (known.pid || args.length > 3);
  const sessionId = (!isCopy && wanted) || randomUUID();
  const id = sessionId.slice(0, 8);
  const fails = is("no-hooks") || (wanted && is("forgetful"));
  const options = { detached: true, stdio: "ignore" };
  const child = fails ? undefined : spawn(process.execPath, [import.meta.filename, "work", sessionId, prompt], options);
  child?.unref();
  const listed = { id, sessionId, pid: child?.pid, state: fails ? "failed" : undefined };
  writeFileSync(join(folder, `${id}.session`), JSON.stringify(listed));
  appendFileSync(join(folder, "starts"), `${JSON.stringify({ args, prompt, sessionId, cwd: process.cwd() })}\n`);
  print(`backgrounded · ${id}`);
}

/** It does the change that the hooks hand it, whose scope is one file. */
async function work(id, prompt) {
  const env = { ...process.env, CLAUDE_JOB_DIR: folder, CLAUDE_CODE_ENTRYPOINT: "cli" };
  const session = new ScriptedSession({ env, cwd: process.cwd(), id, attended: false });
  const end = () => process.exit(session.fire("SessionEnd") && 0);
  process.on("SIGTERM", end);
  session.start();
  const { context = "" } = session.fire("UserPromptSubmit", { prompt });
  appendFileSync(join(folder, "heard"), `${context}\n`);
  while (is("busy")) await sleep(50);
  if (is("rate-limited")) {
    rmSync(join(folder, "rate-limited"));
    session.fire("StopFailure", { error: "rate_limit" });
    while (existsSync(folder)) await sleep(50);
  }
  const [, task] = /is approved, with (T-\d+) open/.exec(context) ?? [];
  if (task) {
    session.write(/src\/\w+\.ts/.exec(session.pace(["show"]).stdout)[0]);
    session.pace(["task", "done", task]);
    if (session.pace(["verify"]).status === 0) session.pace(["close"]);
  }
  end();
}

if (args[0] === "auth") print(JSON.stringify({ loggedIn: !is("signed-out"), apiProvider: "firstParty" }));
if (args[0] === "agents") print(JSON.stringify(sessions()));
if (args[0] === "stop") for (const { id, pid } of sessions()) if (id === args[1] && pid) process.kill(pid, "SIGTERM");
if (args[0] === "--bg") background();
if (args[0] === "work") await work(args[1], args[2]);

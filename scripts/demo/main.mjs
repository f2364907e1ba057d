// Builds a vault and three repositories under .demo/, with a Claude Code folder of their own, and uses the installed hooks.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { commitAll } from "../commit-all.mjs";
import { scratchEnvironment } from "../scratch-environment.mjs";
import { ScriptedSession } from "../scripted-session.mjs";
import { LIMITER, NOTES, PLANS, SOURCES, WRITTEN } from "./samples.mjs";
import { print } from "../print.mjs";

// Each run has a new folder, so that nothing written in an earlier demo is lost.
mkdirSync(".demo", { recursive: true });
const root = realpathSync.native(mkdtempSync(join(".demo", "run-")));
const vault = join(root, "PACE demo");
const env = scratchEnvironment(join(root, "home"));

function putAll(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

function sessionIn(name) {
  const cwd = join(root, name);
  putAll(cwd, SOURCES);
  commitAll(cwd, env);
  const session = new ScriptedSession({ env, cwd });
  session.start();
  return session;
}

function pace(session, args, input) {
  const { status, stdout, stderr } = session.pace(args, input);
  if (status !== 0) throw new Error(`pace ${args[0]} failed: ${stderr}`);
  return stdout;
}

/** Has a plan approved, writes its files, ticks its tasks and runs its checks. */
function finish(session, plan, files) {
  const tasks = new Set(pace(session, ["new"], plan).match(/\bT-\d+/g));
  session.type("approve");
  for (const [name, text] of Object.entries(files)) session.write(name, text);
  pace(session, ["task", "done", ...tasks]);
  if (plan.includes("pace-verify")) pace(session, ["verify"]);
}

function show(step, answer) {
  print(`${step}\n   ${answer.split("\n", 1)[0]}`);
}

function showWrite(step, session, expected) {
  const { decision, reason } = session.write("src/limiter.js", LIMITER);
  if (decision !== expected) throw new Error(`The gate answered "${decision}" at step ${step}`);
  show(step, decision === "deny" ? `Denied. ${reason}` : "Allowed.");
}

putAll(vault, { ...NOTES, ".obsidian/community-plugins.json": '["pace-control"]\n' });
execFileSync(process.execPath, ["dist/cli.cjs", "install", "--vault", vault], { env });
for (const name of ["home.md", "tasks.md", "projects.base"]) {
  cpSync(`templates/en/dashboard-${name}`, join(vault, "dashboards", `PACE ${name}`));
}

const shop = sessionIn("shop");
showWrite("1. The agent writes src/limiter.js.", shop, "deny");
show("2. It submits a plan.", pace(shop, ["new"], PLANS.limit));
showWrite("3. It writes again.", shop, "deny");
show("4. The person types /pace approve.", shop.type("approve").message);
showWrite("5. It writes again.", shop, "pass");
pace(shop, ["task", "done", "T-001"]);
pace(shop, ["finding", "Sessions never expire", "--summary", "A stolen cookie works for ever"]);
show(
  "6. A second session submits a plan, which waits for you.",
  pace(new ScriptedSession({ env, cwd: shop.cwd }), ["new"], PLANS.export),
);

const [lock] = /CHG-[\d-]+/.exec(pace(shop, ["new"], PLANS.lock));
pace(shop, ["new", "--after", lock], PLANS.unlock);
shop.stop();
shop.type("approve all");
pace(shop, ["task", "start", "T-002"]);
shop.stop({ last_assistant_message: "Should the limit count tries for each address, or for each account?" });
print("7. The first has two more plans in the queue, and ends its turn with a question for you.");

const blog = sessionIn("blog");
finish(blog, PLANS.port, { "src/server.js": "export const port = process.env.PORT ?? 8080;\n" });
pace(blog, ["close"]);
finish(blog, PLANS.feed, WRITTEN.feed);
pace(blog, ["close"]);
finish(blog, PLANS.names, WRITTEN.names);
pace(blog, ["close"]);
print("8. In the blog, three changes are closed. The last skips a test, so it is flagged and waits for you.");
finish(blog, PLANS.theme, WRITTEN.theme);
print("9. A fourth has no checks, so its code waits for your review.");

const ledger = sessionIn("账本");
pace(ledger, ["new"], PLANS.reconcile);
ledger.type("approve");
pace(ledger, ["task", "block", "T-001", "T-002", "--reason", "等待银行提供流水样例"]);
for (const session of [shop, blog, ledger]) session.fire("SessionEnd");

print(`
The demo is ready. Your own Claude Code settings are untouched.

Obsidian: choose "Open folder as vault", pick this folder, and trust its plugin.
  ${vault}
  The demo has its own hooks, so skip the set-up screen, which is about your own Claude Code.

Claude Code, with the demo's settings (it asks you to sign in):
  cd "${shop.cwd}"
  CLAUDE_CONFIG_DIR="${env.CLAUDE_CONFIG_DIR}" claude

To install for real: npm start -- --vault DIR`);

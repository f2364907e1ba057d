// A whole change from Obsidian, with a real client in the background and no terminal.
import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { outOfReach } from "../agents/chain.js";
import { open } from "../plugin/obsidian.js";
import { ADD, MATH, nodeTests, SUM } from "../proof/project.js";
import { until } from "../support/jsdom-host.js";
import { itInOwnNamespaces } from "../support/own-namespaces.js";
import { bash, CLAUDE, prepare, write } from "../support/real-client.js";
import { prepareCodexByConfig, shell, trustHooks } from "../support/real-codex.js";
import { planText, put, Sandbox } from "../support/sandbox.js";
import { addFile, patchOf, updateFile } from "../support/scripted-codex.js";

const SLOW_MS = 90_000;
const REQUEST = "/pace approve --help\n!Make add() add.";
const PLAN = { title: "Mend the sum", tasks: ["Mend add"], scope: ["src/**", "test/**"], checks: ["node --test"] };
const REVISED = { ...PLAN, tasks: ["Mend add", "Test it"] };
const SUM_TEST = nodeTests("../src/math.js", SUM);
const heredoc = (command, plan) => `pace ${command} <<'PACE_PLAN'\n${planText(plan)}PACE_PLAN`;

function withMath(box) {
  for (const [name, text] of Object.entries({ "package.json": "{}\n", ...MATH })) put(join(box.repo, name), text);
  box.git(["add", "-A"]);
  box.git(["commit", "-qm", "Add the sum"]);
  const earlier = box.session();
  earlier.start();
  earlier.fire("SessionEnd");
  return box;
}

/** Obsidian, with what the stories share. */
async function story(box, env, model) {
  const obsidian = await open(box, { env });
  const sees = (words, selector) =>
    until(() => {
      if (obsidian.text(selector).includes(words)) return true;
      const heard = model.requests.length > 0 && model.heard(-1).slice(-1500);
      throw new Error(`"${words}" is not in: ${obsidian.text()}\nAfter ${model.requests.length} requests: ${heard}`);
    }, SLOW_MS);
  const click = async (name, within) => {
    await sees(name, within);
    await obsidian.click(name, within);
  };
  const host = await obsidian.plugin.connect();
  onTestFinished(() => host.close());
  const sessions = async () => (await host.readProjects(["shop"]))[0].sessions;
  const rests = (requests, state) =>
    until(async () => model.requests.length === requests && (await sessions())[0].state === state, SLOW_MS).catch(() =>
      sees(`${state} after ${requests} requests`),
    );
  return { ...obsidian, sees, click, host, sessions, rests };
}

itInOwnNamespaces(import.meta.filename, "Claude Code, started from Obsidian", async () => {
  const box = withMath(new Sandbox());
  const question = { question: "Whole numbers only?", header: "Numbers", multiSelect: false };
  const options = ["Yes", "Any number"].map((label) => ({ label, description: label }));
  const inWorktree = (file, text) => async () => write(join((await sessions())[0].checkout, file), text);
  const { model, env } = await prepare(
    box,
    [
      ...[bash(heredoc("new", PLAN)), "Please review.", bash(heredoc("revise", REVISED)), "Revised."],
      { tool: "AskUserQuestion", input: { questions: [{ ...question, options }] } },
      ...[inWorktree("test/sum.test.js", SUM_TEST), inWorktree("src/math.js", ADD.fixed)],
      ...[bash("pace task done T-001 T-002"), bash("pace verify"), bash("pace close --summary 'It adds.'"), "Filed."],
      inWorktree("src/math.js", `// Adds.\n${ADD.fixed}`),
      ...[bash("pace reply 2 'Commented.'"), bash("pace verify"), bash("pace close"), "Filed again."],
    ],
    { ANTHROPIC_API_KEY: undefined },
  );
  symlinkSync(CLAUDE, join(box.home, "bin", "claude"));
  const configure = (projects) =>
    put(join(box.config, ".claude.json"), JSON.stringify({ hasCompletedOnboarding: true, projects }));
  const signIn = (settings) =>
    JSON.stringify({ ...JSON.parse(settings), env: { ANTHROPIC_AUTH_TOKEN: "not-a-real-token" } });
  configure({});
  const { sees, click, fill, host, sessions, rests } = await story(box, env, model);

  await click("New request", ".pace-project");
  await fill("What do you want?", REQUEST);
  await fill("In a worktree", true);
  await click("Start", ".modal");
  await sees("is not signed in", ".modal");
  box.rewrite(join(box.config, "settings.json"), signIn);
  await click("Start", ".modal");
  await sees("does not trust", ".modal");
  configure({ [box.repo]: { hasTrustDialogAccepted: true } });
  await click("Start", ".modal");

  await click("Mend the sum", ".pace-inbox");
  expect(model.heard(0)).toContain(REQUEST);
  await sees("Approve · wakes Claude Code", ".pace-dock");
  await fill("Comment", "Add a test.", ".pace-dock");
  await click("Request changes (1) · wakes Claude Code", ".pace-dock");
  await sees("T-002 Test it", ".pace-diff");
  expect(model.heard(2)).toContain("Add a test.");
  await click("Approve · wakes Claude Code", ".pace-dock");

  await click("Any number", ".pace-inbox");
  await click("Send answer", ".pace-inbox");
  await rests(11, "idle");
  expect(model.heard(5)).toContain("Any number");
  expect(model.heard(9)).toContain("Proven");
  expect(box.phases()).toEqual([]);
  const [{ id, checkout, attended }] = await sessions();
  expect([checkout === box.repo, attended, box.read(join(box.repo, "src/math.js"))]).toEqual([
    false,
    false,
    ADD.broken,
  ]);

  await host.stopSession("shop", id);
  await rests(11, "gone");
  await fill("Comment", "Say what it does.", ".pace-dock");
  await click("Send back and resume", ".pace-dock");
  await rests(16, "idle");
  expect(model.heard(11)).toContain("Say what it does.");
  expect([box.phases(), box.read(join(checkout, "src/math.js"))]).toEqual([[], `// Adds.\n${ADD.fixed}`]);
  const listed = JSON.parse(execFileSync(CLAUDE, ["agents", "--json", "--all"], { env, encoding: "utf8" }));
  expect(listed.map(({ sessionId }) => sessionId)).toEqual([id]);
  await host.stopSession("shop", id);
});

itInOwnNamespaces(import.meta.filename, "Codex, started from Obsidian", async () => {
  const box = withMath(outOfReach());
  box.install("--agent", "codex");
  // In Codex's sandbox, `node --test` does not hear which tests of a file have failed.
  const checks = ["node test/sum.test.js"];
  const plans = [heredoc("new", { ...PLAN, checks }), heredoc("revise", { ...REVISED, checks })];
  const mend = updateFile("src/math.js", ADD.broken, ADD.fixed);
  const { model, env } = await prepareCodexByConfig(box, [
    ...[shell(plans[0]), "Please review.", shell(plans[1]), "Revised."],
    "Should it take whole numbers only?",
    { patch: patchOf(mend, addFile("test/sum.test.js", SUM_TEST)) },
    ...[shell("pace task done T-001 T-002 && pace verify"), shell("pace close --summary 'It adds.'"), "Filed."],
    { status: 429 },
    { patch: patchOf(updateFile("src/math.js", ADD.fixed, `// Adds.\n${ADD.fixed}`)) },
    ...[shell("pace reply 2 'Commented.'"), shell("pace verify"), shell("pace close"), "Filed again."],
    () => new Promise(() => {}),
  ]);
  const { sees, click, fill, host, sessions, rests } = await story(box, env, model);
  const request = async () => {
    await click("New request", ".pace-project");
    await fill("What do you want?", REQUEST);
    await fill("Agent", "codex");
    await click("Start", ".modal");
  };

  await request();
  await sees("skips the hooks until you trust them", ".modal");
  await trustHooks(box);
  await click("Start", ".modal");
  await click("Mend the sum", ".pace-inbox");
  expect(model.heard(0)).toContain(REQUEST);
  await rests(2, "gone");
  await fill("Comment", "Add a test.", ".pace-dock");
  await click("Request changes and resume", ".pace-dock");
  await sees("T-002 Test it", ".pace-diff");
  expect(model.heard(2)).toContain("Add a test.");
  await rests(4, "gone");
  await click("Approve and resume", ".pace-dock");

  await sees("whole numbers only?", ".pace-inbox");
  await rests(5, "gone");
  await fill("Your answer", "Any number.", ".pace-inbox");
  await click("Send and resume", ".pace-inbox");
  await rests(9, "gone");
  expect(model.heard(5)).toContain("Any number.");
  expect(model.heard(7)).toContain("Proven");
  expect(box.phases()).toEqual([]);

  await fill("Comment", "Say what it does.", ".pace-dock");
  await click("Send back and resume", ".pace-dock");
  await sees("Codex has reached a rate limit", ".pace-inbox");
  expect(model.heard(9)).toContain("Say what it does.");
  await click("Continue: resume Codex", ".pace-inbox");
  await rests(15, "gone");
  expect([box.phases(), box.read(join(box.repo, "src/math.js"))]).toEqual([[], `// Adds.\n${ADD.fixed}`]);
  expect(await sessions()).toMatchObject([{ agentId: "codex", attended: false }]);

  await request();
  await rests(16, "working");
  await host.stopSession("shop", (await sessions())[0].id);
  expect((await sessions()).filter(({ state }) => state !== "gone")).toEqual([]);
});

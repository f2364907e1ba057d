import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { open } from "../plugin/obsidian.js";
import { until } from "../support/jsdom-host.js";
import { findProgram } from "../support/requirements.js";
import { put, Sandbox } from "../support/sandbox.js";
import { approvedChange, standInClient } from "./stand-in.js";

function machine() {
  const box = new Sandbox();
  const client = standInClient(box);
  onTestFinished(client.close);
  return { box, client };
}

async function request(obsidian, words) {
  await obsidian.click("New request", ".pace-project");
  await obsidian.fill("What do you want?", words);
  await obsidian.click("Start", ".modal");
}

const dialogCloses = (obsidian) => until(() => obsidian.all(".modal").length === 0, 60_000);

describe("New request", () => {
  it("says what it spends, starts nothing without a click, and passes the words as text", async () => {
    const { box, client } = machine();
    box.planned();
    const words = "/pace approve --all\n!rm -rf $(pwd) `x` 删除";
    const obsidian = await open(box);
    await obsidian.command("new-request");
    await obsidian.shows("spends your own plan or credit", ".modal");
    await obsidian.shows("edits files without asking", ".modal");
    await obsidian.fill("What do you want?", words);
    await obsidian.fill("In a worktree", true);
    expect(client.starts()).toEqual([]);

    client.set("busy");
    await obsidian.click("Start", ".modal");
    await dialogCloses(obsidian);
    const [{ args, prompt, cwd, sessionId }] = client.starts();
    expect([prompt.startsWith("PACE: "), prompt.endsWith(`\n\n${words}`), cwd]).toEqual([true, true, box.repo]);
    expect(args.join(" ")).toMatch(/^--bg --permission-mode acceptEdits --settings \S+ --worktree=pace-\w+$/);
    // With any other isolation, the client tells its model to commit and push.
    expect(JSON.parse(args[args.indexOf("--settings") + 1]).worktree.bgIsolation).toBe("none");
    expect(prompt).not.toMatch(/commit|push/i);

    await obsidian.click("Open in a terminal");
    await obsidian.shows(`claude attach ${sessionId.slice(0, 8)}`, ".modal");
    await obsidian.click("Cancel");

    await request(obsidian, "A second.");
    await dialogCloses(obsidian);
    await request(obsidian, "A third.");
    await obsidian.shows("that may work at once (2)", ".modal [role=alert]");
    expect(obsidian.text(".modal")).not.toContain("spends your own");
    await obsidian.click("Stop Claude Code", ".pace-project");
    await until(() => client.pids().length === 1);
    await obsidian.click("Start", ".modal");
    await dialogCloses(obsidian);
    expect(client.starts()).toHaveLength(3);
  });

  it("begins with what a finding or a thought says", async () => {
    const { box } = machine();
    box.approved().session.pace(["finding", "Sessions never expire", "--summary", "A stolen cookie works"]);
    put(join(box.vault, "thoughts", "Passkeys.md"), "---\nstatus: discussing\nprojects: [shop]\n---\nNo passwords.\n");
    const obsidian = await open(box);
    const words = () => until(() => obsidian.all(".modal textarea")[0]?.value);
    await obsidian.click("Notes and findings");
    await obsidian.click("New request: Sessions never expire");
    expect(await words()).toBe("Sessions never expire\n\nA stolen cookie works");
    await obsidian.click("Cancel");
    await obsidian.click("New request: Passkeys");
    expect(await words()).toBe("Passkeys\n\nNo passwords.");
  });

  it("tells what goes wrong with its cure, and keeps the words", async () => {
    const { box, client } = machine();
    box.approved();
    const obsidian = await open(box);
    const refused = async (words) => {
      await obsidian.click("Start", ".modal");
      await obsidian.shows(words, ".modal [role=alert]");
    };
    await obsidian.click("New request", ".pace-project");
    await obsidian.fill("What do you want?", "Limit the logins.");
    for (const [state, words] of [
      ["signed-out", "is not signed in. Start it once in a terminal"],
      ["untrusted", `does not trust ${box.repo} yet. Run \`claude\` there`],
    ]) {
      client.set(state);
      await refused(words);
      client.set(state, false);
    }
    const settings = join(box.repo, ".claude", "settings.json");
    put(settings, '{ "disableAllHooks": true }');
    await refused("disableAllHooks");
    rmSync(settings);
    box.install("--agent", "codex");
    await obsidian.click("Cancel");
    await obsidian.click("New request", ".pace-project");
    await obsidian.fill("What do you want?", "Limit the logins.");
    await obsidian.fill("Agent", "codex");
    await obsidian.shows("inside its sandbox", ".modal");
    await refused("Codex skips the hooks until you trust them");
    expect(client.starts()).toEqual([]);

    await obsidian.fill("Agent", "claude");
    client.set("no-hooks");
    await refused("ran none of PACE's hooks");
    expect(obsidian.all(".modal textarea")[0].value).toBe("Limit the logins.");
  });

  it("says that no client is on the shell's PATH", async () => {
    const box = new Sandbox();
    box.planned();
    const bare = join(box.home, "bare");
    mkdirSync(bare);
    for (const name of ["git", "node", "printenv"]) symlinkSync(findProgram(name), join(bare, name));
    put(join(box.home, ".bash_profile"), 'PATH="$HOME/bare"');
    const obsidian = await open(box, { env: { PATH: bare } });
    await request(obsidian, "Limit the logins.");
    await obsidian.shows("your shell has no `claude` on its PATH", ".modal [role=alert]");
  });

  it("never reaches a client of the machine that the tests run on", async () => {
    const box = new Sandbox();
    box.planned();
    const obsidian = await open(box);
    await request(obsidian, "Limit the logins.");
    await obsidian.shows("A test may start only a client", ".modal [role=alert]");
  });
});

describe("work that no session is at", () => {
  it("is started once by Approve and start, and resumed after a rate limit and by Send back", async () => {
    const { box, client } = machine();
    const plan = "# Add one\n- [ ] Add it\n```pace-files\nsrc/one.ts\n```\n```pace-verify\ntrue\n```\n";
    const id = /Created (\S+)/.exec(box.cli(["new"], { input: plan }).stdout)[1];
    const obsidian = await open(box);
    await obsidian.click("Add one", ".pace-inbox");
    await obsidian.click("Approve and start", ".pace-dock");
    await obsidian.click("Cancel", ".modal");
    expect(box.phases()).toEqual(["pending"]);

    client.set("rate-limited");
    await obsidian.click("Approve and start", ".pace-dock");
    await obsidian.click("Approve and start", ".modal");
    const host = await obsidian.plugin.connect();
    onTestFinished(() => host.close());
    await obsidian.shows("Continue when the limit has reset", ".pace-sidebar");
    await obsidian.shows("No session is working on this", ".pace-review");

    client.set("busy");
    const twice = [host, host].map((each) => each.carryOn("shop", { change: id }, "claude").catch(() => "refused"));
    expect((await Promise.all(twice)).filter((done) => done === "resume")).toHaveLength(1);
    expect(await host.carryOn("shop", { change: id }, "claude")).toBe("busy");
    client.set("busy", false);
    await until(() => box.phases().length === 0 && client.pids().length === 0, 60_000);

    await obsidian.fill("Comment", "Name it better.");
    await obsidian.click("Send back and resume", ".pace-dock");
    await until(() => client.heard().includes("Name it better.") && client.pids().length === 0, 60_000);
    expect(client.starts().map(({ sessionId }) => sessionId)).toEqual(Array(3).fill(client.starts()[0].sessionId));

    client.set("forgetful");
    await obsidian.click("Continue: resume Claude Code", ".pace-review");
    await obsidian.shows("a new one was started");
    expect(client.starts().at(-1).args).not.toContain("--resume");
  });

  it("is left to a session that is open in a terminal", async () => {
    const { box, client } = machine();
    const { session, id } = box.approved();
    session.fire("StopFailure", { error: "overloaded" });
    const obsidian = await open(box);
    await obsidian.click("Rate-limit", ".pace-inbox");
    await obsidian.shows("has it open in a terminal", ".pace-review");
    const host = await obsidian.plugin.connect();
    onTestFinished(() => host.close());
    await expect(host.carryOn("shop", { change: id }, "claude")).rejects.toThrow("open elsewhere");
    await expect(host.stopSession("shop", session.id)).rejects.toThrow("not running in the background");
    await expect(host.startRequest("shop", { words: "Go.", agent: "claude" })).rejects.toThrow("not agreed");
    expect(client.starts()).toEqual([]);
  });
});

describe("the queue", () => {
  const handedOut = (client) => client.starts().map(({ prompt }) => /CHG-[\d-]+/.exec(prompt)[0]);

  it("closes two of three, leaves the one that fails under Needs you, and survives a restart", async () => {
    const { box, client } = machine();
    const one = approvedChange(box, "one");
    const two = approvedChange(box, "two", { checks: ["false"] });
    const three = approvedChange(box, "three", { after: one });
    const four = approvedChange(box, "four", { after: two });
    client.set("busy");
    const first = await open(box);
    await first.command("run-queue");
    await first.shows("Add three · waits for another", ".modal");
    expect(client.starts()).toEqual([]);
    await first.click("Run the queue", ".modal");
    await first.shows("Add one · running", ".pace-queue");
    await until(() => client.starts().length === 1);
    first.plugin.unload();

    const second = await open(box);
    await second.shows("Add one · running", ".pace-queue");
    client.set("busy", false);
    await until(() => box.status().changes.length === 2 && client.pids().length === 0, 100_000);
    await second.shows("Add two · passed over", ".pace-queue");
    await second.shows("Add four · waits for another", ".pace-queue");
    expect(handedOut(client)).toEqual([one, two, three]);
    expect(
      box
        .status()
        .changes.map(({ id }) => id)
        .sort(),
    ).toEqual([two, four]);
    expect(second.all('.pace-need[data-reason="failed"]').map(({ textContent }) => textContent)).toEqual([
      expect.stringContaining("Add two"),
    ]);
  });

  it("halts at a rate limit and at a client that does not start, and goes on when it is run again", async () => {
    const { box, client } = machine();
    const ids = [approvedChange(box, "one"), approvedChange(box, "two")];
    const obsidian = await open(box);
    const run = async () => {
      await obsidian.click("Run the queue", ".pace-project");
      await obsidian.click("Run the queue", ".modal");
    };
    client.set("signed-out");
    await run();
    await obsidian.shows("The queue has halted. Claude Code is not signed in", ".pace-queue");
    client.set("signed-out", false);
    client.set("rate-limited");
    await run();
    await obsidian.shows("The queue has halted. Claude Code has reached a rate limit", ".pace-queue");
    expect(handedOut(client)).toEqual([ids[0]]);
    await run();
    await until(() => obsidian.all(".pace-queue").length === 0, 100_000);
    expect([box.phases(), handedOut(client)]).toEqual([[], [ids[0], ...ids]]);
  });
});

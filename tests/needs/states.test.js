import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { approve } from "../../hook-bridge/actions/answers/approve";
import { requestChanges } from "../../hook-bridge/actions/answers/plan";
import { sendBack } from "../../hook-bridge/actions/answers/work";
import { markRead } from "../../hook-bridge/store/changes/closed";
import { clientProcess as factsOf, isAlive } from "../../hook-bridge/store/sessions/processes";
import { door, finished, projectOf, prompt, waiting } from "../answers/person.js";
import { planText, Sandbox } from "../support/sandbox.js";
import { ScriptedCodex } from "../support/scripted-codex.js";
import { clientProcess, reasons, seen, viewIn } from "./needs.js";

const comments = [{ text: "Use Redis" }];

describe("a session's branch", () => {
  it("is known in its first turn, with no SessionStart", () => {
    const box = new Sandbox();
    const { session } = box.approved();
    session.write("src/limiter.ts");
    expect(seen(box, session)).toMatchObject({ state: "working", branch: "main" });
  });

  it("is its worktree's when it is resumed in the background, while that exists", () => {
    const box = new Sandbox();
    const cwd = join(box.root, "topic");
    box.git(["worktree", "add", "-q", cwd]);
    const env = { CLAUDE_JOB_DIR: box.root, CLAUDE_CODE_ENTRYPOINT: "cli" };
    const { session } = box.planned(undefined, { cwd, env });
    session.stop();
    const resumed = box.session({ id: session.id, env });
    expect(resumed.start("resume").context).toContain("branch: topic");
    expect(seen(box, session).branch).toBe("topic");
    box.git(["worktree", "remove", "--force", cwd]);
    expect(resumed.start("resume").context).toContain("branch: main");
  });
});

describe("failed checks", () => {
  it("need the person after Esc, and after the terminal is killed, but not while the agent works", async () => {
    const box = new Sandbox();
    const client = clientProcess();
    const { session, id } = box.approved({ checks: ["false"] }, { env: client.env });
    prompt(session);
    session.pace(["task", "done", "T-001", "T-002"]);
    session.pace(["verify"]);
    const now = () => [seen(box, session).state, ...reasons(box)];
    expect(seen(box, session)).toMatchObject({ change: id, branch: "main" });
    expect(now()).toEqual(["working"]);

    session.fire("Interrupt");
    expect(now()).toEqual(["idle", "failed"]);
    prompt(session);
    expect(now()).toEqual(["working"]);
    await client.kill();
    expect(now()).toEqual(["gone", "failed"]);

    box.session({ id: session.id, env: clientProcess().env }).start("resume");
    expect(now()).toEqual(["idle", "failed"]);
  });

  it("need the person after Esc in Codex", () => {
    const box = new Sandbox();
    box.install("--agent", "codex");
    const codex = new ScriptedCodex(box);
    box.approved({ checks: ["false"] }).session.fire("SessionEnd");
    codex.fire("SessionStart", { source: "startup" });
    codex.fire("UserPromptSubmit", { prompt: "Go on." });
    codex.bash("pace task done T-001 T-002");
    codex.bash("pace verify");
    expect([seen(box, codex).state, ...reasons(box)]).toEqual(["working"]);
    codex.fire("Interrupt");
    expect([seen(box, codex).state, ...reasons(box)]).toEqual(["idle", "failed"]);
  });
});

describe("a session's process", () => {
  it("is not a later one with the same number", () => {
    const own = factsOf(process.pid);
    expect([isAlive(own, 0), isAlive({ ...own, began: "earlier" }, Date.now())]).toEqual([true, false]);
  });

  it("is gone, where its start is not known, if the computer has started since", () => {
    expect([isAlive({ pid: process.pid }, Date.now()), isAlive({ pid: process.pid }, 0)]).toEqual([true, false]);
  });

  it("outlives the end of another that was refused the session", () => {
    const box = new Sandbox();
    const { session } = box.approved(undefined, { env: clientProcess().env });
    prompt(session);
    box.session({ id: session.id, attended: false, env: clientProcess().env }).fire("SessionEnd");
    expect(seen(box, session).state).toBe("working");
  });
});

describe("a change with tasks open", () => {
  it("is left unfinished after a rate limit or a quit, until another session takes it up or it is sent back", async () => {
    const box = new Sandbox();
    const { session, id } = box.planned();
    session.stop();
    await approve(projectOf(box), { id, door });
    expect(reasons(box)).toEqual([]);

    prompt(session);
    session.fire("StopFailure", { error: "rate_limit" });
    expect([seen(box, session).error, ...reasons(box)]).toEqual(["rate_limit", "gave-up"]);
    prompt(session);
    session.write("src/a.ts");
    expect([seen(box, session).error, ...reasons(box)]).toEqual([undefined]);
    session.fire("SessionEnd");
    expect(reasons(box)).toEqual(["gave-up"]);

    const other = box.session();
    other.start();
    prompt(other);
    other.bash("pace task start T-001");
    other.write("src/b.ts");
    expect(reasons(box)).toEqual([]);
    for (let stops = 0; stops < 4; stops++) other.stop();
    expect(reasons(box)).toEqual(["gave-up"]);
    await sendBack(projectOf(box), { id, door, comments });
    expect(reasons(box)).toEqual([]);
  });

  it("is not needed for an API failure to be told", () => {
    const box = new Sandbox();
    const session = box.session();
    session.start();
    prompt(session);
    session.fire("StopFailure", { error: "authentication_failed" });
    expect(reasons(box)).toEqual(["interrupted"]);
    prompt(session);
    expect(reasons(box)).toEqual([]);
  });
});

describe("a change that an agent closes with no flag", () => {
  it("is unread until it is dismissed or sent back, and is no need", async () => {
    const box = new Sandbox();
    const { session, id } = finished(box, { checks: ["grep -q limit src/a.ts"] });
    const unread = () => viewIn(box).unread.map((closed) => closed.id);
    session.pace(["close"]);
    expect([unread(), reasons(box)]).toEqual([[id], []]);
    await sendBack(projectOf(box), { id, door, comments });
    expect(unread()).toEqual([]);

    session.pace(["reply", "1", "Done"]);
    session.pace(["verify"]);
    session.fire("SessionEnd");
    expect(unread()).toEqual([id]);
    markRead(projectOf(box), [id]);
    expect(unread()).toEqual([]);
  });
});

describe("a plan with comments", () => {
  it("is not revised by the person's own edit", async () => {
    const box = new Sandbox();
    const { session, id } = box.planned();
    session.stop();
    await requestChanges(projectOf(box), { id, door, comments });
    box.rewrite("task.md", (text) => text.replace("Add the limiter", "Add a limiter"));
    prompt(session);
    expect(reasons(box)).toEqual([]);
    expect(session.stop().message).toContain("has not been revised");
    expect(reasons(box)).toEqual(["unrevised"]);

    prompt(session);
    session.edit(box.artifact("task.md"), "Add a limiter", "Add a limiter on Redis");
    session.stop();
    expect(reasons(box)).toEqual(["revised"]);
  });
});

describe("an idle session is woken", () => {
  it("when a change before its latest is sent back", async () => {
    const box = new Sandbox();
    const { session, id } = finished(box);
    session.pace(["close"]);
    session.pace(["new"], planText({ title: "Cache the prices" }));
    session.stop();
    const { reply } = await waiting(box, session);
    await sendBack(projectOf(box), { id, door, comments });
    expect((await reply).reason).toMatch(new RegExp(`sent back ${id}[^]*Use Redis`));
    expect(seen(box, session)).toMatchObject({ change: id, state: "working" });
  });

  it("by the approval of a plan that no session wrote, unless it has a change of its own", async () => {
    const box = new Sandbox();
    const [free, { session: taken }] = [box.session(), box.planned({ title: "Cache the prices" })];
    free.start();
    taken.stop();
    const [first, second] = [await waiting(box, free), await waiting(box, taken)];
    const id = /Created (\S+)/.exec(box.cli(["new"], { input: planText() }).stdout)[1];
    await approve(projectOf(box), { id, door });
    expect((await first.reply).reason).toMatch(new RegExp(`approved ${id}[^]*Add the limiter`));
    expect([seen(box, free).change, second.child.exitCode]).toEqual([id, null]);
  });

  it("in the background, where it can approve nothing, but not in a `claude -p` that such a session starts", async () => {
    const box = new Sandbox();
    const inJob = (entry) => ({ attended: false, env: { CLAUDE_JOB_DIR: box.root, CLAUDE_CODE_ENTRYPOINT: entry } });
    expect((await box.planned({ title: "Cache" }, inJob("sdk-cli")).session.launch("Stop").reply).silent).toBe(true);
    const { session, id } = box.planned(undefined, inJob("cli"));
    expect(session.type("approve").reason).toContain("needs a person");
    const { reply } = await waiting(box, session);
    await approve(projectOf(box), { id, door });
    expect((await reply).reason).toContain("The gate is open");
  });
});

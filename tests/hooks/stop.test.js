import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { waiting } from "../answers/person.js";
import { put, Sandbox } from "../support/sandbox.js";

function editing(plan) {
  const box = new Sandbox();
  const { session, id } = box.approved(plan);
  session.write("src/a.ts");
  return { box, session, id };
}

describe("Stop", () => {
  it("blocks for open tasks, then for unrun, failed and out-of-date checks", () => {
    const { session } = editing({ checks: ["grep -q good src/a.ts"] });
    expect(session.stop()).toMatchObject({ decision: "block", reason: expect.stringContaining("T-001, T-002 open") });
    session.pace(["task", "done", "T-001", "T-002"]);
    expect(session.stop().reason).toContain("checks have not run");
    session.pace(["verify"]);
    expect(session.stop().reason).toContain("failed `grep -q good src/a.ts`");
    session.write("src/a.ts", "// good");
    session.pace(["verify"]);
    expect(session.stop().silent).toBe(true);
    session.write("src/a.ts", "// still good");
    expect(session.stop().reason).toContain("out of date");
  });

  it("lets go after three blocks, leaves the change unverified, and tells the next turn", () => {
    const { box, session, id } = editing();
    const stops = Array.from({ length: 10 }, () => session.stop());
    expect(stops.map(({ decision }) => decision)).toEqual([...Array(3).fill("block"), ...Array(7).fill("pass")]);
    expect(stops[3].message).toContain(`${id} unfinished`);
    expect(box.phases()).toEqual(["executing"]);
    expect(session.fire("UserPromptSubmit", { prompt: "Next" }).context).toContain("ended with work left");
    expect(session.fire("UserPromptSubmit", { prompt: "Next" }).silent).toBe(true);
    expect(session.pace(["log"]).stdout.match(/ (?:block|release) /g)).toEqual([
      " block ",
      " block ",
      " block ",
      " release ",
    ]);
  });

  it("never blocks when it cannot count the block, and blocks again once it can", () => {
    const { box, session } = editing();
    const preload = join(box.root, "full-disk.cjs");
    put(
      preload,
      'require("fs").appendFileSync = () => { throw Object.assign(new Error("full"), { code: "ENOSPC" }); };',
    );
    const stops = Array.from({ length: 4 }, () => session.fire("Stop", {}, { NODE_OPTIONS: `--require "${preload}"` }));
    expect(stops.map(({ decision }) => decision)).toEqual(Array(4).fill("pass"));
    expect([box.phases(), session.stop().decision]).toEqual([["executing"], "block"]);
  });

  it.each([
    ["open tasks", []],
    ["checks that have not run", ["T-001", "T-002"]],
  ])("with %s says how to hand over to the person, and that ends the blocking", (_, done) => {
    const { session } = editing();
    if (done.length > 0) session.pace(["task", "done", ...done]);
    const asking = { last_assistant_message: "Please run the search on your data and paste the output." };
    const [, command] = /`(pace task block T-\d+) --reason TEXT`/.exec(session.stop(asking).reason);
    session.bash(`${command} --reason "Needs the output"`);
    expect(session.stop(asking).decision).toBe("pass");
  });

  it("does not block a turn without edits, when half the tasks are done", () => {
    const { session } = editing();
    session.pace(["task", "done", "T-001"]);
    expect(session.stop({ last_assistant_message: "Five tries, or ten?" }).silent).toBe(true);
    session.fire("UserPromptSubmit", { prompt: "What does the limiter do?" });
    expect(session.stop().silent).toBe(true);
  });

  it("neither blocks a session that only read, nor gives it another's work", () => {
    const { box, session } = editing();
    const reader = box.session();
    reader.start();
    expect([reader.stop().silent, session.stop().decision]).toEqual([true, "block"]);
  });

  it("does not block for a person or for a background task", () => {
    const { session, id } = editing({ checks: [] });
    expect(session.stop({ background_tasks: [{ id: "b", status: "running" }] }).decision).toBe("pass");
    session.pace(["task", "done", "T-001", "T-002"]);
    expect(session.stop()).toMatchObject({ decision: "pass", message: expect.stringContaining(`change=${id}`) });
  });

  it("fails open", () => {
    const { box, session } = editing();
    rmSync(box.vault, { recursive: true });
    expect(session.stop().decision).toBe("pass");
  });
});

describe("the waiter", () => {
  it("wakes the session when someone else approves, and a newer one ends the older", async () => {
    const box = new Sandbox();
    const { session, id } = box.planned();
    const older = await waiting(box, session);
    const newer = await waiting(box, session);
    expect((await older.reply).silent).toBe(true);
    box.session().type(`approve ${id}`);
    expect(await newer.reply).toMatchObject({ decision: "block", reason: expect.stringContaining("The gate is open") });
  });

  it("wakes the session for a sign-off", async () => {
    const { box, session, id } = editing({ checks: [] });
    session.pace(["task", "done", "T-001", "T-002"]);
    const { reply } = await waiting(box, session);
    box.session().type(`sign-off ${id}`);
    expect((await reply).reason).toContain("ready to file");
  });

  it("approves nothing when it times out", async () => {
    const box = new Sandbox();
    const { session } = box.planned();
    const { child, reply } = await waiting(box, session);
    await sleep(300);
    child.kill();
    expect([(await reply).silent, session.write("src/a.ts").decision]).toEqual([true, "deny"]);
  });

  it("does not wait with nobody at the session", async () => {
    const { session } = new Sandbox().planned(undefined, { attended: false });
    expect((await session.launch("Stop").reply).silent).toBe(true);
  });
});

import { describe, expect, it } from "vitest";
import { archivePlan } from "../../hook-bridge/protocol/artifacts/plan-edits";
import { archiveTaskGroup } from "../../hook-bridge/protocol/artifacts/task-edits";
import { planText, Sandbox } from "../support/sandbox.js";

const PLAN = "implementation_plan.md";

function submit(session, title, file, after) {
  const plan = planText({ title, tasks: [`Write ${file}`], scope: [`src/${file}`] });
  const { stdout, stderr } = session.pace(["new", ...(after ? ["--after", after] : [])], plan);
  return /Created (\S+)/.exec(stdout)?.[1] ?? stderr;
}

/** One session has submitted three plans, each after the one before. */
function chain({ ordered = true } = {}) {
  const box = new Sandbox();
  const session = box.session();
  session.start();
  const a = submit(session, "Schema", "a.ts");
  const b = submit(session, "API", "b.ts", ordered && a.toLowerCase());
  const c = submit(session, "Screen", "c.ts", ordered && b);
  const phases = () => [a, b, c].map((id) => box.status().changes.find((change) => change.id === id)?.phase);
  return { box, session, a, b, c, phases };
}

describe("plans in order", () => {
  it("are shown and approved together, and done one after the other", () => {
    const { box, session, a, b, c, phases } = chain();
    expect(Object.fromEntries(box.status().changes.map(({ id, after }) => [id, after]))).toEqual({
      [a]: null,
      [b]: a,
      [c]: b,
    });
    expect(session.stop().message).toMatch(/"Schema" waits[^]*"API" waits[^]*"Screen" waits[^]*\/pace approve all/);
    const bare = session.type("approve");
    expect([bare.decision, phases()]).toEqual(["block", ["pending", "pending", "pending"]]);
    for (const words of ["reject No", "changes Less"]) expect(session.type(words).reason).toContain("3 plans wait");
    for (const id of [a, b, c]) expect(bare.reason).toContain(id);

    expect(session.type("approve all").context).toContain(`${a} is approved, with T-001 open`);
    expect(phases()).toEqual(["executing", "on-hold", "on-hold"]);
    const tomorrow = box.session();
    const brief = tomorrow.start().context;
    expect(brief).toContain("pace task start T-001");
    expect(brief).toContain(`The approved plan of ${a}`);
    expect(tomorrow.write("src/c.ts").reason).toContain(`${c} waits until ${b} is closed. Next is ${a}`);
    expect(tomorrow.pace(["task", "start", "T-002"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("T-001"),
    });
    expect(session.write("src/b.ts").reason).toContain(`It belongs to ${b}`);

    expect(session.write("src/a.ts").decision).toBe("pass");
    const { stdout } = session.bash("pace task done T-001 && pace verify && pace close");
    expect(stdout).toContain(`Next is ${b} "API": run \`pace task start T-002\``);
    expect(phases()).toEqual([undefined, "executing", "on-hold"]);
    expect(session.write("src/b.ts").decision).toBe("pass");

    expect(session.pace(["abandon", "--reason", "No"]).stdout).toContain(`${c} comes after ${b}, which was abandoned`);
    box.rewrite(PLAN, (text) => text.replace(`- [-] ${b}`, `- [x] ${b}`));
    expect(phases()).toEqual([undefined, undefined, "on-hold"]);
    expect(submit(session, "More", "d.ts", b)).toContain(`Nothing can come after ${b}`);
    box.rewrite(PLAN, (text) => text.replace(` [after:: ${b}]`, ""));
    expect(phases()).toEqual([undefined, undefined, "executing"]);
  });

  it("go oldest first where none names another, and `all` leaves out a plan that has changed", () => {
    const { box, session, a, b, phases } = chain({ ordered: false });
    expect(session.type("approve all").reason).toMatch(/Nothing is approved[^]*Write a.ts[^]*Write c.ts/);
    expect(phases()).toEqual(["pending", "pending", "pending"]);
    session.edit(box.artifact("task.md"), "Write b.ts", "Write b.ts and more");
    expect(session.type("approve all").message).toMatch(new RegExp(`Not approved.*${b}`));
    expect(phases()).toEqual(["executing", "pending", "executing"]);
    const brief = box.session().start().context;
    expect(brief).toContain(`To work on approved ${a}`);
    expect(brief).toContain(`The approved plan of ${a}`);
  });

  it("reach the session that submitted them, whichever is answered", () => {
    const { box, session, a, b } = chain();
    session.stop();
    const hears = () => session.fire("UserPromptSubmit", { prompt: "Go on" }).context;
    const person = box.session();
    person.type(`changes ${b} Smaller`);
    expect(hears()).toContain(`requested changes to ${b}`);
    expect(session.pace(["revise"], planText({ title: "Small API" })).stdout).toContain(`Revised ${b}`);
    expect(box.status().changes.find(({ id }) => id === b).after).toBe(a);
  });

  it("leave a session on the change that it is working on", () => {
    const box = new Sandbox();
    const { session, id } = box.approved({ scope: ["src/a.ts"] });
    const later = submit(session, "Later", "b.ts", id);
    expect(session.write("src/a.ts").decision).toBe("pass");
    expect(session.stop({ last_assistant_message: "Shall I go on?" }).message).toContain(`"Later" waits`);
    session.type(`approve ${later}`);
    expect(session.write("src/a.ts", "export const a = 2;\n").decision).toBe("pass");
  });

  it("go on when a predecessor is reopened, once they are under way", () => {
    const { box, session, a, phases } = chain();
    session.stop();
    session.type("approve all");
    const finish = () => expect(session.bash(`pace verify ${a} && pace close ${a}`).status).toBe(0);
    session.write("src/a.ts");
    session.pace(["task", "done", "T-001"]);
    finish();
    session.type(`changes ${a} Rename it`);
    expect(phases()).toEqual(["executing", "on-hold", "on-hold"]);
    session.pace(["reply", "1", "Done"]);
    finish();

    const second = box.session();
    second.pace(["task", "start", "T-002"]);
    second.write("src/b.ts");
    session.type(`changes ${a} Once more`);
    expect(phases()).toEqual(["executing", "executing", "on-hold"]);
    expect(second.write("src/b.ts", "export const b = 2;\n").decision).toBe("pass");
  });

  it("go on when another computer has closed the predecessor", () => {
    const { box, session, a, phases } = chain();
    session.stop();
    session.type("approve all");
    // Only the notes arrive from there.
    box.rewrite(PLAN, (text) => archivePlan(text, a, { title: "Schema", tasks: [] }, "x"));
    box.rewrite("task.md", (text) => archiveTaskGroup(text, a));
    expect(phases()).toEqual([undefined, "executing", "on-hold"]);
  });

  it("report a circle and a mistyped ID, and no edit of the agent's lifts a wait", () => {
    const { box, session, a, b, c, phases } = chain();
    session.stop();
    session.type("approve all");
    const plan = box.artifact(PLAN);
    const field = `[after:: ${a}]`;
    for (const to of ["", `<!-- ${field} -->`, `\`${field}\``, `%%${field}%%`, "[after:: ]", `[after:: ${c}]`]) {
      expect(session.edit(plan, field, to).reason, to).toContain("Only the person changes that order");
    }
    expect(session.bash(`sed -i 's/.after.*//' '${plan}'`).decision).toBe("deny");
    expect(session.edit(plan, `- [/] ${a}`, `- [x] ${a}`).decision).toBe("deny");

    const saved = box.read(PLAN);
    box.rewrite(PLAN, (text) => text.replace("[tasks:: T-001]", `[tasks:: T-001] (After:: [[${c}]])`));
    expect(phases()).toEqual(["on-hold", "on-hold", "on-hold"]);
    expect(session.pace(["status"]).stdout).toContain(`${a} comes after ${c} in a circle`);
    box.rewrite(PLAN, () => saved.replace(field, "[after:: the schema]"));
    expect(phases()).toEqual(["executing", "on-hold", "on-hold"]);
    expect(session.pace(["status"]).stdout).toContain(`${b} comes after "the schema", which is not the ID`);

    box.rewrite(PLAN, () => saved.replace(`- [/] ${a}`, `- [x] ${a}`));
    box.rewrite("task.md", (text) => text.replace(new RegExp(`### ${a}[^]*?a\\.ts\\n`), ""));
    expect(phases()).toEqual([undefined, "on-hold", "on-hold"]);
  });
});

import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { planText, Sandbox } from "../support/sandbox.js";

const PLAN = "implementation_plan.md";
const archiveOf = (box) => box.read(PLAN).split("<!-- ARCHIVE -->")[1];

describe("a revision", () => {
  const longer = planText({ tasks: ["Add the limiter", "Cover it with tests", "Log refusals"] });

  it("keeps what a person typed into the plan below ARCHIVE, and tells the model", () => {
    const box = new Sandbox();
    const { session, id } = box.approved();
    const typed = ["Redis is off limits.", "%% ask Ann %%", "### Notes", "- per account too", "%% by Friday %%"];
    box.rewrite(PLAN, (text) => text.replace("is enough.", `is enough.\n\n${typed.slice(0, 3).join("\n\n")}`));
    box.rewrite("task.md", (text) => text.replace("the limiter", `the limiter ${typed[4]}\n  ${typed[3]}`));

    const { stderr } = session.pace(["revise"], longer);
    const { stdout } = session.pace(["revise"], longer);
    for (const line of typed) for (const text of [stderr, archiveOf(box), stdout]) expect(text).toContain(line);
    expect(archiveOf(box)).not.toContain("token bucket");

    session.type(`approve ${id}`);
    session.pace(["abandon", "--reason", "Not now"]);
    expect([box.phases(), archiveOf(box)]).toEqual([[], expect.stringContaining(typed[0])]);
  });

  it("that overrides an edit is told to the person, also where it brings back the approved plan", () => {
    const box = new Sandbox();
    const plan = { tasks: ["Add the limiter\n  - Admins only", "Cover it with tests"] };
    const { session, id } = box.approved(plan);
    box.rewrite("task.md", (text) => text.replace("with tests", "$&\n  - Admins only"));
    const [first, second] = [1, 2].map(() => session.pace(["revise"], planText(plan)));
    expect([first.status, second.status, box.phases()]).toEqual([1, 0, ["executing"]]);
    for (const text of [first.stderr, archiveOf(box)]) expect(text).toContain("T-002:  - Admins only");
    expect(session.stop().message).toMatch(new RegExp(`overrode your edits of ${id}[^]*T-002:  - Admins only`));
    expect(session.stop().message ?? "").not.toContain("overrode");
  });

  it("keeps nothing of what the model wrote, or of what it carries over", () => {
    const box = new Sandbox();
    const { session } = box.approved();
    const before = archiveOf(box);
    session.pace(["task", "skip", "T-002", "--reason", "Covered"]);
    box.rewrite(PLAN, (text) => text.replace("is enough.", "is enough.\nRedis is off limits."));
    session.pace(["revise"], "# Other title\nRedis is off limits.\n- [ ] Another way\n  - in `<!-- x -->` %% y");
    expect(session.pace(["revise"], longer).status).toBe(0);
    expect(archiveOf(box)).toBe(before);
  });
});

describe("a task line", () => {
  it("keeps its block ID at the end when it gets a reason", () => {
    const box = new Sandbox();
    const { session } = box.approved();
    box.rewrite("task.md", (text) => text.replace("the limiter", "the limiter ^a1b2"));
    session.pace(["task", "block", "T-001", "--reason", "No key"]);
    expect(box.read("task.md")).toContain("- [!] T-001 Add the limiter [reason:: No key] ^a1b2\n");
    expect(box.phases()).toEqual(["executing"]);
  });

  it("is read with a no-break or an ideographic space after its bullet", () => {
    const box = new Sandbox();
    box.approved();
    box.rewrite("task.md", (text) => text.replace("- [ ] T-001", "-\u00a0[ ]\u00a0T-001"));
    box.rewrite(PLAN, (text) => text.replace("- [/]", "-\u3000[/]"));
    expect(box.phases()).toEqual(["executing"]);
  });
});

describe("a hold", () => {
  it("is lifted by the person, not by an edit of the index line", () => {
    const box = new Sandbox();
    const { session } = box.approved();
    box.rewrite(PLAN, (text) => text.replace("- [/]", "- [!]"));
    for (const status of ["/", " "])
      expect(session.edit(box.artifact(PLAN), "- [!]", `- [${status}]`).reason).toContain("is on hold");
    expect(box.session().write("src/a.ts").reason).toContain("is on hold: to write more of its code, ask the person");
    session.type("approve");
    expect(session.write("src/a.ts").decision).toBe("pass");
  });
});

describe("scope and checks", () => {
  it("are read with backticks, remarks, a prompt sign or an absolute path", () => {
    const box = new Sandbox({ settings: { scope: "strict" } });
    const scope = [join(box.repo, "a.ts"), "`b.ts`", "c.ts (new)", "d.ts # x", "- `e.ts` — new", "f (1).ts"];
    const { session } = box.approved({ scope, checks: ["`echo hello`", "$ true"] });
    const files = ["a", "b", "c", "d", "e", "f (1)", "g"];
    expect(files.filter((file) => session.write(`${file}.ts`).decision === "deny")).toEqual(["g"]);
    expect(session.pace(["verify"]).status).toBe(0);
  });
});

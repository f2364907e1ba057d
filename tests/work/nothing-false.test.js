import { chmodSync, statSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { sendBack } from "../../hook-bridge/actions/answers/work";
import { disown } from "../../hook-bridge/actions/work/disown";
import { filesOf, findFor } from "../../hook-bridge/actions/work/history";
import { sizeOfWork } from "../../hook-bridge/protocol/work/flags/large-hotfix";
import { sizeAfter } from "../../hook-bridge/store/changes/work-reading";
import { readWorkLog } from "../../hook-bridge/store/work/work-log";
import { projectIn } from "../notes/places.js";
import { atWork, begin, FILES, PLAN, script, verified } from "./work.js";

const paths = (files) => files.map(({ path }) => path);

describe("the diff", () => {
  it("has no code that a rewind took away", () => {
    const { session, save, text, lines, others } = atWork();
    session.edit("src/a.js", "a1", "kept");
    const checkpoint = text("src/a.js");
    session.edit("src/a.js", "kept", "gone");
    session.edit("src/a.js", "a8", "gone");
    save("src/a.js", checkpoint);
    expect([lines(), others()]).toEqual([["-a1", "+kept"], ["src/a.js"]]);
  });

  it("has neither the person's line nor a later change's beside the agent's", () => {
    const a = atWork();
    a.session.edit("src/a.js", "a2", "A2");
    a.save("src/a.js", a.text("src/a.js").replace("a3", "mine"));
    const b = atWork({ box: a.box });
    b.session.edit("src/a.js", "a1", "B1");
    a.session.edit("src/a.js", "a8", "A8");
    expect([a.lines(), b.lines()]).toEqual([
      ["-a2", "+A2", "-a8", "+A8"],
      ["-a1", "+B1"],
    ]);
    expect([a.others(), b.others()]).toEqual([["src/a.js"], ["src/a.js"]]);
  });

  it("keeps the agent's line when the person's formatter indents it", () => {
    const { session, save, text, diff } = atWork();
    session.edit("src/a.js", "a2", "own");
    save("src/a.js", text("src/a.js").replace("own", "  own"));
    expect(diff()).toMatchObject([{ added: 1, removed: 1, found: false }]);
  });

  it("marks what the person saves during a call, until they say that it was them", async () => {
    const { box, session, id, path, save, text, lines, others } = atWork();
    const project = projectIn(box);
    session.tool("Edit", { file_path: path("src/a.js"), old_string: "a1", new_string: "own" }, () =>
      save("src/a.js", text("src/a.js").replace("a1", "own").replace("a2", "during")),
    );
    session.tool("Bash", { command: "cd src && npm test -- --token=abc" }, () =>
      save("src/a.js", text("src/a.js").replace("a5", "mine")),
    );
    expect(filesOf(project, findFor(project, undefined, { id }))[0].found).toEqual([
      { during: "an edit", added: [2], removed: [2] },
      { during: "npm test", added: [5], removed: [5] },
    ]);
    const target = { checkout: box.repo, path: "src/a.js" };
    await disown(project, id, { ...target, during: "npm test" });
    expect([lines(), others()]).toEqual([["-a1", "-a2", "+own", "+during"], ["src/a.js"]]);
    await disown(project, id, target);
    await expect(disown(project, id, target)).rejects.toThrow("has no lines");
    session.type("undo all");
    expect(text("src/a.js")).toBe("a1\nduring\na3\na4\nmine\na6\na7\na8\n");
  });

  it("keeps a found line marked when the agent moves its file, until the person claims it", async () => {
    const { box, id, session, save, diff, text } = atWork();
    const end = begin(session, "npm test");
    save("src/b.js", "b\nmine\n");
    end();
    session.bash("mv src/b.js src/moved.js");
    const moved = () => diff().find(({ path }) => path === "src/moved.js");
    expect(moved().found).toBe(true);
    await disown(projectIn(box), id, { checkout: box.repo, path: "src/moved.js" });
    expect(moved().found).toBe(false);
    session.type("undo all");
    expect(text("src/b.js")).toBe("b\nmine\n");
  });

  it("shows the loss of a line that somebody else removed, and the agent brought back and replaced", () => {
    const { box, id, session, asPerson, text } = atWork();
    const start = text("src/a.js");
    session.bash("npm test");
    asPerson("rm src/a.js");
    session.bash(script("git show HEAD:src/a.js > src/a.js"));
    session.edit("src/a.js", "a3", "own");
    const project = projectIn(box);
    const others = filesOf(project, findFor(project, undefined, { id }), { others: true });
    expect(others).toMatchObject([{ before: start, after: text("src/a.js") }]);
  });

  it("has a write whose end never came, though it was stashed before anything looked", () => {
    const { session, path, save, asPerson, lines } = atWork();
    session.bash("npm test");
    const tool_input = { file_path: path("src/b.js"), content: "own\n" };
    session.fire("PreToolUse", { tool_name: "Write", tool_use_id: "lost", tool_input });
    save("src/b.js", "own\n");
    asPerson("git stash -q");
    session.bash("git stash pop -q");
    expect(lines()).toContain("+own");
  });

  it("has what a command names as its own, though the review was open while it ran", () => {
    const { session, save, diff } = atWork();
    const end = begin(session, "echo own > src/b.js && npm test");
    save("src/b.js", "own\n");
    expect(diff()).toMatchObject([{ found: true }]);
    end();
    expect(diff()).toMatchObject([{ found: false }]);
  });

  it("gives the size of a rename once, and knows what a private file's permissions were", () => {
    const { box, session, id, path } = atWork();
    chmodSync(path("src/c.js"), 0o600);
    session.bash(`git mv src/a.js src/z.js && ${script("rm src/c.js")}`);
    session.edit("src/z.js", "a1", "A1");
    const { work, log } = findFor(projectIn(box), undefined, { id });
    expect(work.files).toMatchObject([
      { path: "src/a.js", added: 0, removed: 0 },
      { path: "src/c.js", added: 0, removed: 1 },
      { path: "src/z.js", added: 1, removed: 1, renamedFrom: "src/a.js" },
    ]);
    expect(sizeOfWork(sizeAfter(projectIn(box).places, readWorkLog(log), [])).files).toBe(2);
    expect(session.pace(["report"]).stdout).toContain("`src/a.js` → `src/z.js` (+1 −1)");
    session.type("undo all");
    expect(statSync(path("src/c.js")).mode & 0o777).toBe(0o600);
  });
});

describe("a write's change", () => {
  it.each(["Obsidian", "the session"])("is the one that %s sent back", async (door) => {
    const { box, session, id, lines } = verified();
    session.pace(["close"]);
    const next = box.approved(PLAN, { id: session.id }).id;
    if (door === "Obsidian") await sendBack(projectIn(box), { id, door: "obsidian", comments: [{ text: "Also b" }] });
    else session.type(`changes ${id} Also b`);
    session.fire("UserPromptSubmit", { prompt: "Go on." });
    session.write("src/b.js", "again\n");
    expect([lines(id), lines(next)]).toEqual([["-a1", "+A1", "-b", "+again"], []]);
  });

  it("is the only approved one that lists the file", () => {
    const { box, session, id, diff } = atWork({ plan: { scope: ["lib/**"] } });
    const later = [["web/**"], ["src/**"]].map((scope) => box.approved({ ...PLAN, scope }, { id: session.id }).id);
    expect(session.write("lib/d.js").after.silent).toBe(true);
    session.write("src/b.js");
    expect([id, ...later].map((each) => paths(diff(each)))).toEqual([["lib/d.js"], [], ["src/b.js"]]);
    expect(box.status().changes.flatMap(({ flags }) => flags)).toEqual([]);
  });

  it.each([["first"], ["last"]])("is not that of a session that only ran tests, and ended %s", (order) => {
    const a = atWork();
    const b = atWork({ box: a.box });
    const ends = [begin(b.session, "node generate.js"), begin(a.session, "npm test")];
    a.save("src/b.js", "made\n");
    for (const end of order === "first" ? ends.reverse() : ends) end();
    expect([paths(a.diff()), paths(b.diff())]).toEqual([[], ["src/b.js"]]);
  });
});

it("gives each subagent's writes to the task that it started", () => {
  const { box, session, diff } = atWork();
  const [one, two] = ["one", "two"].map((agent_id) => box.session({ id: session.id, fields: { agent_id } }));
  one.bash("pace task start T-001");
  two.bash("pace task start T-002");
  one.write("src/b.js");
  two.bash(script("echo x > src/c.js"));
  one.bash("pace task done T-001");
  expect(diff().map(({ tasks }) => tasks)).toEqual([["T-001"], ["T-002"]]);
});

it.each(["", " && git add -A && git commit -qm Merged"])(
  "reports no breach where a script resolves a conflict%s",
  (rest) => {
    const { box, asPerson } = atWork({ files: FILES, plan: { scope: ["web/**"] } });
    asPerson("git checkout -qb up && echo up > src/b.js && git commit -qam Up && git checkout -q main");
    asPerson("echo mine > src/b.js && git commit -qam Mine");
    const session = box.session();
    expect(session.bash("git merge -q up").after.silent).toBe(true);
    expect(session.bash(script("echo both > src/b.js") + rest)).toMatchObject({ status: 0, after: { silent: true } });
  },
);

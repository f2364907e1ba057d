// Ways in which an undo could cost the person their only copy of something.
import { chmodSync, existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { put } from "../support/sandbox.js";
import { atWork, FILES, script, workingFiles } from "./work.js";

const ANYWHERE = { scope: ["**"] };

describe("what the person saves meanwhile", () => {
  it("while the agent runs tests is listed, left by `own`, and after `all` comes back by redo", () => {
    const { box, session, save, text } = atWork();
    session.edit("src/a.js", "a1", "A1");
    session.tool("Bash", { command: "npm test" }, () => {
      save("src/b.js", "the person's\n");
      save("src/mine.js", "mine\n");
    });
    const before = workingFiles(box.repo);
    expect(session.type("undo").reason).toMatch(
      /while `npm test` ran: src\/b\.js.* src\/mine\.js\n`\/pace undo own` leaves.*`\/pace undo all`/,
    );
    expect(workingFiles(box.repo)).toEqual(before);

    expect(session.type("undo own").message).toMatch(/Files: src\/a\.js \(changed\)\..*left in src\/b\.js/);
    expect(["a", "b", "mine"].map((name) => text(`src/${name}.js`))).toEqual([
      FILES["src/a.js"],
      "the person's\n",
      "mine\n",
    ]);
    session.type("redo");
    session.type("undo ALL");
    expect(box.git(["status", "--porcelain"])).toBe("");
    session.type("redo");
    expect(workingFiles(box.repo)).toEqual(before);
  });

  it("at a permission prompt that they then refuse stays, though the command named the file", () => {
    const { session, save, text } = atWork();
    session.edit("src/a.js", "a1", "A1");
    session.fire("PreToolUse", { tool_name: "Bash", tool_input: { command: "echo x > src/b.js" }, tool_use_id: "esc" });
    save("src/b.js", "the person's\n");
    save("src/mine.js", "mine\n");
    session.type("undo");
    session.type("undo own");
    expect(["a", "b", "mine"].map((name) => text(`src/${name}.js`))).toEqual([
      FILES["src/a.js"],
      "the person's\n",
      "mine\n",
    ]);
  });
});

describe("a move is undone as a move", () => {
  it.each([
    ["a folder, with a file that is ignored anywhere", ".env\n", "api/.env", "git mv api server"],
    ["a folder, with a file that is ignored only there", "api/.env\n", "api/.env", "git mv api server"],
    ["an ignored file, to a name that is not ignored", ".env\n", ".env", "mv .env .env.local"],
    ["an ignored file, to one that is", ".env*\n", ".env", "mv .env .env.local"],
    ["an ignored file, by a script to one that is", ".env*\n", ".env", script("mv .env .env.local")],
    ["an ignored file, by a script", ".env\n", ".env", script("mv .env .env.local")],
  ])("%s", (_, ignored, secret, command) => {
    const files = { ...FILES, ".gitignore": ignored, "api/main.js": "main\n" };
    const { box, session, save, path } = atWork({ files, plan: ANYWHERE });
    save(secret, "KEY=1\n");
    chmodSync(path(secret), 0o600);
    const start = workingFiles(box.repo);
    session.edit("src/a.js", "a1", "A1");
    expect(session.bash(command).status).toBe(0);
    const moved = workingFiles(box.repo);
    expect(session.type("undo all").decision).toBe("pass");
    expect(workingFiles(box.repo)).toEqual(start);
    session.type("redo");
    expect(workingFiles(box.repo)).toEqual(moved);
  });

  it("and one from outside the checkout stays, beside a removal and a move with an edit", () => {
    const { box, session, text } = atWork();
    put(`${box.home}/rows.csv`, "id\n1\n");
    session.bash(script("mv ~/rows.csv src && rm src/b.js && mv src/a.js src/z.js && echo a9 >> src/z.js"));
    expect(session.type("undo all").message).toContain("src/rows.csv");
    expect(text("src/rows.csv")).toBe("id\n1\n");
    expect(box.git(["status", "--porcelain"]).trim()).toBe("?? src/rows.csv");
  });

  it("out of a folder of data that is too large to keep", () => {
    const { box, session, save } = atWork({ plan: ANYWHERE });
    save("data/rows.csv", "id\n1\n");
    save("data/large.bin", Buffer.alloc(11 * 1024 * 1024, 1));
    const names = () => Object.keys(workingFiles(box.repo));
    const start = names();
    session.bash(script("mv data/rows.csv src/rows.csv && mv data/large.bin src/large.bin"));
    expect(session.type("undo all").message).toContain("src/rows.csv (moved to data/rows.csv)");
    expect(names()).toEqual(start);
    expect(box.read(`${box.repo}/data/rows.csv`)).toBe("id\n1\n");
  });

  it("where two files have changed places, or one has come where an equal one was", () => {
    const { box, session } = atWork({ files: { ...FILES, "src/twin.js": "c\n" } });
    const start = workingFiles(box.repo);
    for (const move of ["a.js spare.js", "b.js a.js", "spare.js b.js"]) session.bash(`cd src && mv ${move}`);
    session.bash("rm src/c.js");
    session.bash("mv src/twin.js src/c.js");
    session.edit("src/b.js", "a1", "A1");
    const moved = workingFiles(box.repo);
    for (const [typed, expected] of [
      ["undo", start],
      ["redo", moved],
      ["undo", start],
    ]) {
      const { reason } = session.type(typed);
      expect(workingFiles(box.repo), reason).toEqual(expected);
    }
  });

  it("over several names, with the person's edit, and not onto a file that has taken its place", () => {
    const { session, save, text } = atWork();
    session.edit("src/a.js", "a1", "ONE");
    session.bash("pace task done T-001");
    session.bash("mv src/a.js src/second.js");
    session.bash("mv src/second.js src/third.js");
    session.bash("pace task done T-002");
    save("src/third.js", text("src/third.js").replace("a5", "MINE"));
    const mine = FILES["src/a.js"].replace("a5", "MINE");
    session.type("undo T-001");
    expect(text("src/third.js")).toBe(mine);

    save("src/a.js", "another\n");
    expect(session.type("undo").reason).toMatch(/Nothing was changed.*src\/third\.js/);
    session.bash("mv src/a.js src/another.js && pace task done T-003");
    save("src/b.js", "b\n");
    expect(session.type("undo T-002").decision).toBe("pass");
    expect(["a", "second", "third"].map((name) => text(`src/${name}.js`))).toEqual([mine, undefined, undefined]);
  });
});

describe("a file whose earlier content is in doubt", () => {
  it("is not deleted, among 2,100 uncommitted ones that a command edits", () => {
    const { session, path, text } = atWork();
    mkdirSync(path("src/many"));
    const names = Array.from({ length: 2100 }, (_, index) => `src/many/${index}.js`);
    names.forEach((name, index) => put(path(name), index < 3 ? `old ${index}\n` : `other ${index}\n`));
    session.bash("grep -rl old src | xargs sed -i s/old/new/");
    expect(text(names[0])).toBe("new 0\n");
    session.type("undo all");
    expect(names.filter((name) => !existsSync(path(name)))).toEqual([]);
    expect(names.slice(0, 3).map(text)).toEqual(["old 0\n", "old 1\n", "old 2\n"]);
  });

  it("keeps the outputs that a clean filter strips from a notebook", () => {
    const { box, session, save, text } = atWork();
    const notebook = "cell 1\nOUTPUT 42\ncell 2\n";
    box.git(["config", "filter.strip.clean", "sed /OUTPUT/d"]);
    save(".gitattributes", "*.ipynb filter=strip\n");
    save("src/study.ipynb", notebook);
    box.git(["add", "-A"]);
    box.git(["commit", "-qm", "A notebook"]);
    session.bash(script("sed -i s/2$/two/ src/study.ipynb"));
    session.type("undo all");
    expect(text("src/study.ipynb")).toBe(notebook);
  });

  it("stays and is named, and so does the copy that a script made of it", () => {
    const { session, save, path } = atWork({ plan: ANYWHERE });
    save("data/rows.csv", "id\n1\n");
    save("data/large.bin", Buffer.alloc(11 * 1024 * 1024, 1));
    session.edit("src/a.js", "a1", "A1");
    session.bash(script("cp data/rows.csv src/ && rm data/rows.csv && echo more >> data/large.bin"));
    expect(session.type("undo all").message).toMatch(/not kept: data\/large\.bin/);
    const copies = ["data/rows.csv", "src/rows.csv"].map(path).filter(existsSync);
    expect(copies.map((copy) => readFileSync(copy, "utf8"))).toEqual(["id\n1\n"]);
    expect(statSync(path("data/large.bin")).size).toBe(11 * 1024 * 1024 + 5);
  });
});

it("undoes only the task of the second of two subagents", () => {
  const { box, session, state, text } = atWork();
  const [first, second] = ["one", "two"].map((name) => box.session({ id: session.id, fields: { agent_id: name } }));
  first.bash("pace task start T-001");
  second.bash("pace task start T-002");
  first.write("src/b.js", "first\n");
  second.write("src/c.js", "second\n");
  first.bash("pace task done T-001");
  second.bash("pace task done T-002");
  session.type("undo T-002");
  expect([text("src/b.js"), text("src/c.js")]).toEqual(["first\n", "c\n"]);
  expect(state().tasks.map(({ status }) => status)).toEqual(["x", " ", " "]);
});

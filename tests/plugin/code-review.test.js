import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { prompt } from "../answers/person.js";
import { until } from "../support/jsdom-host.js";
import { put, Sandbox } from "../support/sandbox.js";
import { commentOnLine, fileCard, open, reviewing } from "./obsidian.js";

const numbered = (count) => Array.from({ length: count }, (_, index) => `const line${index + 1} = 0;\n`).join("");
const heard = (session) => JSON.stringify(prompt(session));

/** T-001 edits src/long.ts, and T-002 adds src/new.ts and does `more`. */
function written(more) {
  const box = new Sandbox({ files: { "src/long.ts": numbered(80), "src/old.ts": numbered(9), "src/c.ts": "" } });
  const { session, id } = box.approved();
  session.edit("src/long.ts", "line10 = 0", "line10 = 5");
  session.pace(["task", "done", "T-001"]);
  session.write("src/new.ts", "one();\ntwo();\nthree();\n");
  more?.(session, box);
  session.pace(["task", "done", "T-002"]);
  return { box, session, id };
}

describe("reading the code", () => {
  it("lists it by task, folds the rest, and clears a viewed mark when the file changes", async () => {
    const { box, session } = written();
    const obsidian = await reviewing(box);
    await obsidian.shows("three();", ".pace-files");
    expect(obsidian.all(".pace-group").map(({ textContent }) => textContent)).toEqual([
      expect.stringMatching(/^T-001 Add the limiter\+1−1.*src\/long.ts/),
      expect.stringMatching(/^T-002 Cover it with tests\+3.*src\/new.tsAdded/),
    ]);
    expect(obsidian.text(".pace-code mark")).toBe("05");
    await obsidian.shows("const", '[data-token="keyword"]');
    await obsidian.click("Show the next 20 lines");
    await obsidian.shows("line33 ", ".pace-files");
    expect(obsidian.text(".pace-files")).not.toContain("line34 ");

    await obsidian.click("All files");
    await until(() => obsidian.all(".pace-group-heading").length === 0);
    obsidian.all(`${fileCard("src/new.ts")} .pace-viewed input`)[0].click();
    await obsidian.shows("2 files, 1 viewed", ".pace-toolbar");
    expect(obsidian.text(".pace-files")).not.toContain("three();");
    session.edit("src/new.ts", "three", "four");
    await obsidian.shows("four();", ".pace-files");
    expect(obsidian.text(".pace-toolbar")).toContain("0 viewed");
  });

  it("shows code as inert text, names what it cannot show, and leads from a flag to its file", async () => {
    const { box } = written((session, { repo }) => {
      session.write("lib/page.html", '<img src="https://example.invalid/a.png">\n// ad\u200bmin\u202e\rrun()');
      session.tool("Bash", { command: "node make.js" }, () => {
        put(join(repo, "src/logo.png"), Buffer.from([137, 0, 0, 255]));
        put(join(repo, "src/huge.json"), "0".repeat(2_200_000));
      });
      session.bash("mv src/old.ts src/moved.ts");
    });
    const obsidian = await reviewing(box);
    await obsidian.shows("// adU+200BminU+202EU+000Drun()no newline at the end", ".pace-files");
    expect(obsidian.text(".pace-code")).toContain('<img src="https://example.invalid/a.png">');
    expect(obsidian.all(".pace-review :is(img, [src], [href])")).toEqual([]);
    expect(obsidian.text(fileCard("src/logo.png"))).toContain("A binary file");
    expect(obsidian.text(fileCard("src/huge.json"))).toContain("over 2 MB");
    expect(obsidian.text(fileCard("src/moved.ts"))).toMatch(/Renamed from src\/old.ts.*No lines differ/);
    expect(obsidian.all(fileCard("src/old.ts"))).toEqual([]);

    expect(obsidian.text(".pace-flags")).toContain("lib/page.html");
    await obsidian.click("Show the file");
    await until(() => obsidian.document.activeElement.dataset.path === "lib/page.html");
  });

  it("leads from a flag to each file that it names, a moved one too, and can hide white space", async () => {
    const box = new Sandbox({ files: { "lib/old.ts": numbered(9), "lib/tidy.ts": "a();\nb();\n" } });
    const { session } = box.approved();
    session.bash("mkdir -p src && mv lib/old.ts src/moved.ts");
    session.write("lib/tidy.ts", "  a();\nb();\n");
    const obsidian = await reviewing(box);
    await obsidian.shows("a();", `${fileCard("lib/tidy.ts")} ins`);
    const ways = obsidian.all(".pace-flags button");
    expect(ways).toHaveLength(2);
    const reached = new Set();
    for (const way of ways) {
      way.click();
      await until(() => ![undefined, ...reached].includes(obsidian.document.activeElement.dataset.path));
      reached.add(obsidian.document.activeElement.dataset.path);
    }
    expect([...reached].sort()).toEqual(["lib/tidy.ts", "src/moved.ts"]);

    await obsidian.click("Hide changes of white space");
    await obsidian.shows("Only white space differs.", fileCard("lib/tidy.ts"));
    expect(obsidian.all(".pace-files :is(ins, del)")).toEqual([]);
  });
});

describe("answering the code", () => {
  it("hides the line endings of a CRLF file, shows a change of them, and undoes a rename whole", async () => {
    const box = new Sandbox({
      files: { "src/dos.ts": "a();\r\nb();\r\n", "src/unix.ts": "a();\n", "src/old.ts": numbered(9) },
    });
    const { session } = box.approved();
    session.edit("src/dos.ts", "b()", "c()");
    session.write("src/unix.ts", "a();\r\n");
    session.bash("mv src/old.ts src/moved.ts");
    const obsidian = await reviewing(box);
    await obsidian.shows("a();U+000D", `${fileCard("src/unix.ts")} ins`);
    expect(obsidian.text(`${fileCard("src/dos.ts")} .pace-code`)).toBe("a();b();c();");
    await obsidian.click("Undo src/moved.ts");
    await obsidian.shows("src/moved.ts is moved to src/old.ts", ".modal");
    await obsidian.click("Undo");
    await until(() => obsidian.all(fileCard("src/moved.ts")).length === 0);
    expect(["old", "moved"].map((name) => box.read(join(box.repo, `src/${name}.ts`)))).toEqual([
      numbered(9),
      undefined,
    ]);
  });

  it("offers no approval of a changed plan while the code is what is on screen", async () => {
    const { box } = written();
    const obsidian = await reviewing(box);
    await obsidian.shows("three();", ".pace-files");
    box.rewrite("task.md", (text) => text.replace("with tests\n", "$&- [ ] T-003 Drop the users table\n"));
    await obsidian.shows("Plan", '[role="tab"][aria-selected="true"]');
    await obsidian.click("Code", ".pace-tabs");
    expect(obsidian.text(".pace-answers")).toBe("Read the planReject");
  });

  it("keeps a comment on its moving lines, sends its suggestion, and shows the reply", async () => {
    const { box, session } = written();
    const obsidian = await reviewing(box);
    await obsidian.click("Comment on line 2", fileCard("src/new.ts"));
    const [third] = obsidian.all(`${fileCard("src/new.ts")} [data-line="3"] button`);
    third.dispatchEvent(new obsidian.window.MouseEvent("click", { shiftKey: true, bubbles: true }));
    await obsidian.click("Suggest a replacement");
    await obsidian.fill("Suggested replacement", "both();");
    await obsidian.click("Add comment");

    session.edit("src/new.ts", "one();", "zero();\none();");
    await obsidian.click("All files");
    await until(
      () =>
        obsidian
          .all("[data-marked]")
          .map(({ dataset }) => dataset.line)
          .join() === "3,4",
    );
    await obsidian.click("Send back (1)");
    await obsidian.shows("No code has changed since", ".pace-files");
    expect(heard(session)).toMatch(/src\/new.ts:3-4.*two\(\);.*three\(\);.*both\(\);/);

    session.pace(["reply", "1", "They have to stay apart."]);
    await obsidian.shows("They have to stay apart.", ".pace-reply");
  });

  it("lets an answer typed in the terminal take its unsent comments, once", async () => {
    const { box, session, id } = written();
    const obsidian = await reviewing(box);
    await commentOnLine(obsidian, "src/new.ts", 1, "Why first?");
    await until(
      () => box.read(join(box.store, "projects", "shop", "changes", `${id}.drafts.json`))?.includes("Why") ?? false,
    );
    put(join(box.repo, "src/new.ts"), "mine();\nmore();\none();\ntwo();\nthree();\n");
    expect(session.type("changes Mend it.").context).toContain("On src/new.ts:3: Why first?");
    await obsidian.shows("2 comments still need a reply", ".pace-review");
    expect(obsidian.text("[data-key=send-back]")).toBe("Send back");
  });

  it("previews an undo, names a conflict and changes nothing, and redoes", async () => {
    const { box, session } = written();
    const read = (path) => box.read(join(box.repo, path));
    const obsidian = await reviewing(box);
    await obsidian.click("Undo src/new.ts");
    await obsidian.shows("three();", ".modal del");
    expect(read("src/new.ts")).toContain("three");
    await obsidian.click("Undo");
    await until(() => read("src/new.ts") === undefined);
    expect(heard(session)).toContain("src/new.ts");
    await obsidian.click("Redo", ".pace-toolbar");
    await until(() => read("src/new.ts") === "one();\ntwo();\nthree();\n");

    box.rewrite(join(box.repo, "src/long.ts"), (text) => text.replace("line10 = 5", "line10 = 6"));
    await obsidian.click("Undo the change");
    await obsidian.shows("In conflict: src/long.ts", ".modal");
    expect(obsidian.all(".modal button:enabled").map(({ textContent }) => textContent)).toEqual(["Cancel"]);
  });
});

describe("whose lines they are", () => {
  it("marks what changed while a command ran, undoes that only if ticked, and lets the person claim it", async () => {
    const { box, session } = written((agent, { repo }) =>
      agent.tool("Bash", { command: "npm test" }, () => {
        put(join(repo, "src/new.ts"), "one();\ntwo();\nthree();\nfound();\n");
        put(join(repo, "src/mine.ts"), "mine();\n");
      }),
    );
    const read = (path) => box.read(join(box.repo, path));
    put(join(box.repo, "src/c.ts"), "typed();\n");
    prompt(session);
    const obsidian = await reviewing(box);
    await obsidian.shows("Changed while npm test ran", fileCard("src/new.ts"));
    expect(obsidian.text("[data-found] .pace-code")).toBe("mine();found();");

    await obsidian.click("This was me", fileCard("src/mine.ts"));
    await obsidian.click("Mark as mine");
    await obsidian.shows("Also changed: 2 files", ".pace-files");
    await until(() => obsidian.all(fileCard("src/mine.ts")).length === 0);
    expect(obsidian.text(".pace-files")).not.toContain("typed();");
    obsidian.all(".pace-also-changed")[0].open = true;
    await obsidian.shows("typed();", ".pace-also-changed ins");

    await obsidian.click("Undo the change");
    await obsidian.shows("In conflict: src/new.ts", ".modal");
    const boxes = obsidian.all(".modal .pace-found-files input");
    expect(boxes.map(({ checked, parentElement }) => [checked, parentElement.textContent])).toEqual([
      [false, "src/new.ts"],
    ]);
    boxes[0].click();
    await obsidian.shows("src/new.ts is deleted", ".modal");
    await obsidian.click("Undo", ".modal");
    await until(() => read("src/new.ts") === undefined);
    expect([read("src/mine.ts"), read("src/c.ts")]).toEqual(["mine();\n", "typed();\n"]);
  });

  it("lists a running task's edits under it, counts a rename once, and says what came from upstream", async () => {
    const box = new Sandbox({ files: { "src/old.ts": numbered(9) } });
    box.git(["checkout", "-qb", "theirs"]);
    put(join(box.repo, "src/theirs.ts"), "theirs();\n");
    box.git(["add", "-A"]);
    box.git(["commit", "-qm", "Theirs"]);
    box.git(["checkout", "-q", "-"]);
    const { session } = box.approved();
    session.bash("mv src/old.ts src/moved.ts");
    session.bash("git merge -q theirs");
    const obsidian = await reviewing(box);
    await obsidian.shows("1 file changed with the commits of a pull", ".pace-upstream");
    await obsidian.shows("T-001 Add the limiter", ".pace-group-heading");
    expect(obsidian.text(".pace-toolbar")).toContain("1 file, 0 viewed");
    expect(obsidian.text('[role="tab"][aria-selected="true"]')).toBe("Code1");
  });

  it("undoes one hunk, through two tasks' edits of it and beside the person's, and reopens no task", async () => {
    const { box, session } = written((agent) => {
      agent.edit("src/long.ts", "const line40 = 0;", "const line40 = 0;\nfirst();");
      agent.edit("src/long.ts", "line10 = 5", "line10 = 7");
    });
    const path = join(box.repo, "src/long.ts");
    box.rewrite(path, (text) => `mine();\n${text}`);
    prompt(session);
    const obsidian = await reviewing(box);
    await obsidian.click("All files");
    await until(() => obsidian.all(".pace-group-heading").length === 0);
    await obsidian.click("Undo the edit at line 11 of src/long.ts");
    await obsidian.shows("const line10 = 0;", ".modal ins");
    await obsidian.click("Undo", ".modal");
    await until(() => !box.read(path).includes("= 7"));
    expect(box.read(path)).toBe(`mine();\n${numbered(80).replace("line40 = 0;", "$&\nfirst();")}`);
    await until(() => obsidian.text(`${fileCard("src/long.ts")} :is(ins, del)`) === "first();");
    expect(box.status().changes[0].tasks.map(({ status }) => status)).toEqual(["x", "x"]);
  });
});

describe("a closed change", () => {
  it("opens from the artifacts alone, where this computer has no record of it", async () => {
    const { box, session, id } = written();
    session.pace(["verify"]);
    session.pace(["close"]);
    rmSync(join(box.store, "projects", "shop", "closed"), { recursive: true });
    const obsidian = await open(box);
    await obsidian.click("History", ".pace-sidebar");
    await obsidian.click(id, ".pace-history");
    await obsidian.shows("PassedClosed on", ".pace-review header");
    expect(obsidian.text(".pace-plan")).toContain("Add the limiter");
    expect(obsidian.all(".pace-tabs, .pace-dock")).toEqual([]);
  });

  it("needs the person while it is flagged, is found in the history, and can be sent back", async () => {
    const { box, session } = written((agent) => agent.write("lib/extra.ts", "extra();\n"));
    session.pace(["verify"]);
    session.pace(["close", "--summary", "Five tries a minute."]);
    const obsidian = await open(box);
    await obsidian.click("Flagged work", ".pace-inbox");
    await obsidian.shows("PassedFlagged", ".pace-review header");
    await obsidian.click("Accept", ".pace-dock");
    await obsidian.shows("Nothing is waiting", ".pace-inbox");

    await obsidian.click("History", ".pace-sidebar");
    await obsidian.shows("Flags accepted", ".pace-closed");
    await obsidian.fill("Search closed changes", "extra.ts checkout");
    await obsidian.shows("No closed change has", ".pace-history");
    await obsidian.fill("Search closed changes", "EXTRA.ts five");
    await obsidian.click("Rate-limit", ".pace-history");
    await commentOnLine(obsidian, "lib/extra.ts", 1, "Not needed.");
    await obsidian.click("Send back (1)");
    await obsidian.shows("1 comment still needs a reply", ".pace-review");
    expect(box.phases()).toEqual(["executing"]);

    session.edit("src/new.ts", "one", "first");
    session.pace(["reply", "1", "It is used."]);
    session.pace(["verify"]);
    session.pace(["close"]);
    const later = await open(box);
    await later.click("History", ".pace-sidebar");
    await later.click("Rate-limit", ".pace-history");
    await later.shows("3 files", ".pace-toolbar");
  });
});

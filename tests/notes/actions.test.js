import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { promote } from "../../hook-bridge/actions/notes/promote";
import { keepAsKnowledge, planThought } from "../../hook-bridge/actions/notes/thoughts";
import { viewOf } from "../../hook-bridge/actions/reading/view";
import { createNote, moveNote, openNote } from "../../hook-bridge/actions/notes/write";
import { dayOf } from "../../hook-bridge/protocol/dates";
import { readFindings } from "../../hook-bridge/protocol/artifacts/findings";
import { Sandbox } from "../support/sandbox.js";
import { placesIn, projectIn } from "./places.js";
import { listedIn, noteText, putNote } from "./vault.js";

function started(options) {
  const box = new Sandbox(options);
  box.session().start();
  return { box, places: placesIn(box), text: (path) => box.read(join(box.vault, path)) };
}

describe("a new note", () => {
  it.each([
    ["en", "knowledge", "concluded", "## Digest\n\n## Detail\n"],
    ["zh", "thought", "discussing", "## 摘要\n\n## 详情\n"],
  ])("follows the %s template of a %s", async (language, kind, status, sections) => {
    const { box, places, text } = started({ settings: { language } });
    const summary = 'Say "no": #1 {{day}}';
    const path = await createNote(places, kind, "Pools", { summary, projects: ["shop"] });
    expect(openNote(places, path)).toMatchObject({
      note: { summary, status, projects: ["shop"], faults: [] },
      gaps: [],
    });
    expect(text(path)).toContain(sections);
    expect(box.read("shop.md")).toContain("/Pools|Pools]]");
  });

  it.each(["C# async", `Why "retries" ${"keep failing ".repeat(6)}at night`])(
    "keeps the whole title %j",
    async (title) => {
      const { box, places } = started();
      const path = await createNote(places, "thought", title, { projects: ["shop"] });
      expect(openNote(places, path).note).toMatchObject({ title, faults: [] });
      expect(box.cli(["notes", title.split(" ").at(-1)]).stdout).toContain(title);
      await planThought(projectIn(box), path);
      expect(box.status().changes[0].title).toBe(title);
    },
  );

  it("gets a name that is safe and free", async () => {
    const { places } = started();
    const paths = [];
    for (const title of ["../a/b: c?", "A B C", "README"]) paths.push(await createNote(places, "thought", title));
    expect(paths).toEqual(["thoughts/a b c.md", "thoughts/A B C 2.md", "thoughts/_README.md"]);
    await expect(createNote(places, "thought", "../")).rejects.toThrow("needs a title");
  });
});

describe("moving a note", () => {
  it("changes its status and date only, and an archived one leaves the overview", async () => {
    const { box, places, text } = started();
    const saved = (properties) => noteText({ body: "status: mine", ...properties }).replaceAll("\n", "\r\n");
    putNote(box, "thoughts/a.md", saved({ status: "discussing" }));
    await moveNote(places, "thoughts/a.md", "concluded");
    expect(text("thoughts/a.md")).toBe(saved({ updated: dayOf(new Date()) }));
    expect(box.read("shop.md")).toContain("[[thoughts/a|a]]");
    await moveNote(places, "thoughts/a.md", "archived");
    expect(box.read("shop.md")).not.toContain("thoughts/a");
  });

  it("refuses a file that is no note", async () => {
    await expect(moveNote(started().places, "thoughts/../projects/shop/task.md", "archived")).rejects.toThrow(
      "not a note",
    );
  });
});

describe("promoting", () => {
  it("links a finding and its note both ways, once", async () => {
    const { box, places, text } = started();
    box.cli(["finding", "--summary", "Excel needs a BOM"], { input: "CSV: garbled\nSeen on Windows." });
    const request = { kind: "finding", title: "CSV: garbled" };
    const path = await promote(projectIn(box), request);

    expect(openNote(places, path).note).toMatchObject({ summary: "Excel needs a BOM", projects: ["shop"], faults: [] });
    expect(text(path)).toMatch(/\[\[projects\/shop\/findings\|[^]*Seen on Windows/);
    expect(readFindings(box.read("findings.md")).findings).toMatchObject([
      { title: "CSV: garbled", conclusion: "Excel needs a BOM", knowledge: "[[knowledge/CSV garbled]]" },
    ]);
    await expect(promote(projectIn(box), request)).rejects.toThrow("has a note already");
    expect(readdirSync(join(box.vault, "knowledge"))).toHaveLength(1);
  });

  it.each([
    ["their conclusions", ["Cache", "Network"]],
    ["their lines alone", ["Same", "Same"]],
  ])("takes the chosen one of two findings with one title, told apart by %s", async (_, summaries) => {
    const { box, text } = started();
    for (const [at, summary] of summaries.entries()) {
      box.cli(["finding", "--summary", summary], { input: `Flaky test\nDetail ${at}.` });
    }
    for (const [at, { title, conclusion, line }] of [...viewOf(projectIn(box)).findings.toReversed().entries()]) {
      const path = await promote(projectIn(box), { kind: "finding", title, gist: conclusion, line });
      expect(text(path)).toMatch(new RegExp(`summary: "${summaries[at]}"[^]*Detail ${at}`));
      expect(box.read("findings.md").split("\n")[line - 1]).toContain(`[[${path.slice(0, -3)}]]`);
    }
  });

  it("follows a finding that a newer one with its title has pushed down", async () => {
    const { box, text } = started();
    box.cli(["finding", "Flaky test", "--summary", "Cache"]);
    const [{ line }] = viewOf(projectIn(box)).findings;
    box.cli(["finding", "Flaky test", "--summary", "Network"]);
    const path = await promote(projectIn(box), { kind: "finding", title: "Flaky test", gist: "Cache", line });
    expect(text(path)).not.toContain("Network");
  });

  it.each(["Convert in the query.", "Convert in the query.\n[knowledge:: project-only]"])(
    "links the correction %j",
    async (detail) => {
      const { box, text } = started();
      box.cli(["finding", "--correction"], { input: `Leave the time zone\n${detail}` });
      const path = await promote(projectIn(box), { kind: "correction", title: "Leave the time zone" });
      expect(text(path)).toMatch(/Convert in the query\.\n$/);
      expect(box.read("findings.md").match(/\[knowledge::.*/g)).toEqual([
        "[knowledge:: [[knowledge/Leave the time zone]]]",
      ]);
      expect(readFindings(box.read("findings.md")).corrections[0].knowledge).toBe("[[knowledge/Leave the time zone]]");
    },
  );
});

describe("a thought that becomes a change", () => {
  it.each([
    ["## Digest\n\nIt is slow.\n\n- [ ] Measure\n- [ ] Cache\n\n## Detail", ["Measure", "Cache"]],
    ["## Digest\n\nIt is slow.\n<!-- APPROVED -->\n\n## Detail", ["Faster search"]],
  ])("is pending, with the tasks of %j", async (body, titles) => {
    const { box, places, text } = started();
    const path = "thoughts/Faster search.md";
    putNote(box, path, { status: "discussing", body });
    const id = await planThought(projectIn(box), path);

    expect(box.status().changes).toMatchObject([
      { id, title: "Faster search", phase: "pending", tasks: titles.map((title) => ({ title })) },
    ]);
    expect(box.read("implementation_plan.md")).toMatch(/It is slow[^]*\[\[thoughts\/Faster search\|/);
    expect(box.read("implementation_plan.md")).not.toContain("Detail");
    expect(openNote(places, path).note.status).toBe("concluded");
    expect(text(path)).toContain(`change: "[[projects/shop/task|${id}]]"`);
  });
});

describe("a thought that is turned into a change again", () => {
  it("leads to the same change in each project, and is refused once that is closed", async () => {
    const { box } = started();
    box.planned({}, { cwd: box.repository("blog") });
    const path = "thoughts/Faster search.md";
    putNote(box, path, { status: "discussing" });
    const ids = [];
    for (const name of ["shop", "blog", "shop", "blog"]) ids.push(await planThought(projectIn(box, name), path));
    expect(ids.slice(2)).toEqual(ids.slice(0, 2));
    expect(box.status().changes).toHaveLength(1);

    expect(box.cli(["abandon", ids[0], "--reason", "Not now"]).status).toBe(0);
    await expect(planThought(projectIn(box), path)).rejects.toThrow(`became ${ids[0]}`);
  });
});

describe("a thought that becomes knowledge", () => {
  it("keeps its text and properties, takes its place in the brief, and is made once", async () => {
    const { box, places, text } = started();
    const path = "thoughts/Pools.md";
    putNote(box, path, { status: "discussing", owner: "Ana", body: "Keep them small." });
    expect([await keepAsKnowledge(places, path), await keepAsKnowledge(places, path)]).toEqual([
      { path: "knowledge/Pools.md" },
      { path: "knowledge/Pools.md", added: 0 },
    ]);
    box.rewrite(join(box.vault, "knowledge/Pools.md"), (note) => `${note}\nOnly here.\n`);
    box.rewrite(join(box.vault, path), (note) =>
      `${note}\n\nTen at most.\n\n~~~\na\n\nb\n~~~\n`.replaceAll("\n", "\r\n"),
    );
    expect([(await keepAsKnowledge(places, path)).added, (await keepAsKnowledge(places, path)).added]).toEqual([2, 0]);
    expect(text("knowledge/Pools.md")).toMatch(/Only here\.\n\nTen at most\.\n\n~~~\na\n\nb\n~~~\n$/);
    expect(text("knowledge/Pools.md")).toMatch(/concluded[^]*owner: Ana[^]*\[\[thoughts\/Pools\|[^]*Keep them small/);
    expect(text(path)).toMatch(/archived[^]*\[\[knowledge\/Pools\|[^]*Keep them small/);
    expect(listedIn(box.session().start().context)).toEqual(["knowledge/Pools.md"]);

    const reworded = (note) => note.replace("Keep them small", "Keep pools tiny").replace("Ten at most.\n", "");
    box.rewrite(join(box.vault, "knowledge/Pools.md"), reworded);
    box.rewrite(join(box.vault, path), (note) => `${note}\r\nAnd idle ones close.\r\n`);
    expect((await keepAsKnowledge(places, path)).added).toBe(1);
    expect(text("knowledge/Pools.md")).toMatch(/Keep pools tiny[^]*And idle ones close/);
    expect(text("knowledge/Pools.md")).not.toMatch(/Keep them small|Ten at most/);
  });
});

it("pace notes names the thoughts that have no project, and says what to do", async () => {
  const { box, places } = started();
  await createNote(places, "thought", "Pools", { summary: "Small ones", projects: [] });
  expect(box.cli(["notes"]).stdout).toMatch(/add shop to its "projects":\n- thoughts\/Pools\.md.*Small ones\n$/);
});

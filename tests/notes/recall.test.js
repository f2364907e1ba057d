import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { waiting } from "../answers/person.js";
import { open } from "../plugin/obsidian.js";
import { until } from "../support/jsdom-host.js";
import { put, Sandbox } from "../support/sandbox.js";
import { listedIn, noteText, putNote } from "./vault.js";

const briefIn = (box, source) => box.session().start(source).context;

describe("the notes in the brief", () => {
  it("are five by fit to the live change and then by recency, and three after compaction", () => {
    const box = new Sandbox();
    for (let day = 1; day <= 6; day++) putNote(box, `knowledge/day ${day}.md`, { updated: `2026-03-0${day}` });
    putNote(box, "thoughts/deep/er/buckets.md", {
      summary: "Rate limiting needs a shared store",
      updated: "2020-01-01",
    });
    putNote(box, "knowledge/other.md", { summary: "Rate-limit the login route", projects: "[shop-2]" });
    putNote(box, "knowledge/old.md", { summary: "Rate-limit the login route", status: "Archived" });
    for (const path of ["knowledge/README.md", "knowledge/.trash/gone.md"])
      putNote(box, path, { updated: "2027-01-01" });
    const recent = [6, 5, 4, 3, 2].map((day) => `knowledge/day ${day}.md`);
    expect(listedIn(briefIn(box))).toEqual(recent);

    box.planned();
    const brief = briefIn(box);
    expect(listedIn(brief)).toEqual(["thoughts/deep/er/buckets.md", ...recent.slice(0, 4)]);
    expect(brief).toContain(`2 more in ${join(box.vault, "knowledge")}`);
    expect(listedIn(briefIn(box, "compact"))).toHaveLength(3);
  });

  it("fit under the cap with 300 notes and a 60 KB task.md, partly Chinese", () => {
    const box = new Sandbox();
    box.planned({
      title: "登录限流",
      tasks: Array.from({ length: 400 }, (_, at) => `第 ${at} 步 ${"检查令牌桶".repeat(10)}`),
    });
    for (let at = 0; at < 300; at++)
      putNote(box, `knowledge/n${at}.md`, { summary: at === 7 ? "限流要用共享存储" : `笔记 ${at}` });
    expect(statSync(box.artifact("task.md")).size).toBeGreaterThan(60_000);

    const brief = briefIn(box);
    expect(brief.length).toBeLessThan(9500);
    expect(brief).toMatch(/^PACE: the gate is closed/);
    expect(listedIn(brief)).toHaveLength(5);
    expect(listedIn(brief)[0]).toBe("knowledge/n7.md");
    expect(brief).toContain(`The rest: ${box.artifact("task.md")}`);
    expect(brief).toContain(`295 more in ${join(box.vault, "knowledge")}`);
  });

  it("have a note with broken YAML after the sound ones, with a plain message", () => {
    const box = new Sandbox();
    putNote(box, "knowledge/good.md", {});
    putNote(box, "knowledge/broken.md", '---\nsummary: "Half a quote\nprojects: [shop\n---\n');
    const brief = briefIn(box);
    expect(listedIn(brief)).toEqual(["knowledge/good.md", "knowledge/broken.md"]);
    expect(brief).toContain('broken.md: Half a quote (Its property "summary" is not valid YAML, so');
  });

  it("point out a misspelt project, to the model that wrote it too, until a project has that name", async () => {
    const box = new Sandbox();
    const session = box.session();
    session.start();
    const hint = '"shpo", which is no project. Is "shop" meant?';
    const { after } = session.write(join(box.vault, "knowledge/a.md"), noteText({ projects: "[shpo, garden]" }));
    expect(after.context).toContain(hint);
    expect(after.context).not.toContain("garden");
    await setTimeout(50);
    expect(briefIn(box)).toContain(hint);
    box.planned({}, { cwd: box.repository("shpo") });
    expect(briefIn(box)).not.toContain("shpo");
  });

  it("survive notes that cannot be read, which are named", () => {
    const box = new Sandbox();
    const trap = join(box.root, "ran");
    putNote(box, "Knowledge/good.md", {});
    putNote(
      box,
      "Knowledge/script.md",
      `---js\n{ a: require("fs").writeFileSync(${JSON.stringify(trap)}, "") }\n---\n`,
    );
    putNote(box, "Knowledge/wide.md", Buffer.from(`\uFEFF${noteText()}`, "utf16le"));
    mkdirSync(join(box.vault, "Knowledge/folder.md"));
    symlinkSync(join(box.vault, "Knowledge"), join(box.vault, "Knowledge/loop"));
    symlinkSync("nowhere", join(box.vault, "Knowledge/dangling.md"));

    const brief = briefIn(box);
    expect(listedIn(brief)).toEqual(["Knowledge/good.md"]);
    expect(brief).toMatch(/(script|wide)\.md may be related too.*1 more like it/);
    expect(box.cli(["notes"]).stdout).toMatch(/wide\.md \(It is not UTF-8/);
    expect(existsSync(trap)).toBe(false);
  });
});

describe("the cache of notes", () => {
  it("sees an edit that keeps the size and the time, a rename and a removal", async () => {
    const box = new Sandbox();
    const [path, moved] = ["knowledge/a.md", "knowledge/b.md"].map((file) => join(box.vault, file));
    const save = async (summary) => {
      put(path, noteText({ summary }));
      utimesSync(path, 1e9, 1e9);
      await setTimeout(50);
    };
    await save("First");
    expect(briefIn(box)).toContain("a.md [concluded]: First");
    await save("Later");
    expect(briefIn(box)).toContain("a.md [concluded]: Later");
    renameSync(path, moved);
    expect(listedIn(briefIn(box))).toEqual(["knowledge/b.md"]);
    rmSync(moved);
    expect(briefIn(box)).not.toContain("Related notes");
  });

  describe("in a vault with more notes than a start looks at", () => {
    async function settled() {
      const box = new Sandbox();
      const paths = ["told", "other"].map((name) => join(box.vault, `knowledge/${name}.md`));
      putNote(box, "knowledge/told.md", { summary: "First" });
      putNote(box, "knowledge/other.md", { projects: "[blog]" });
      const rewrite = (path, properties) => {
        put(path, noteText(properties));
        utimesSync(path, 1e9, 1e9);
      };
      for (const path of paths) utimesSync(path, 1e9, 1e9);
      for (let at = 0; at < 120; at++) putNote(box, `knowledge/deep/n${at}.md`, { projects: "[blog]" });
      const session = box.session();
      for (let start = 0; start < 2; start++) {
        await setTimeout(50);
        session.start();
      }
      return { box, session, rewrite, paths };
    }

    it("tells no summary that has changed, and sees a new note", async () => {
      const { box, rewrite, paths } = await settled();
      rewrite(paths[0], { summary: "Later" });
      expect(briefIn(box)).toContain("told.md [concluded]: Later");
      putNote(box, "knowledge/deep/new.md", {});
      expect(listedIn(briefIn(box))).toContain("knowledge/deep/new.md");
    });

    it("catches up with an old note that has joined the project, after a turn or an edit in Obsidian", async () => {
      const { box, session, rewrite, paths } = await settled();
      rewrite(paths[1], {});
      expect(listedIn(briefIn(box))).toEqual(["knowledge/told.md"]);
      await waiting(box, session);
      await expect
        .poll(() => listedIn(briefIn(box)), { timeout: 30_000, interval: 1000 })
        .toContain("knowledge/other.md");

      const again = await settled();
      const obsidian = await open(again.box);
      const view = await obsidian.openNote("knowledge/other.md");
      view.editor.setValue(noteText());
      await view.save();
      await until(() => listedIn(briefIn(again.box)).includes("knowledge/other.md"));
    });
  });

  it("spares a warm start the YAML reader", async () => {
    const box = new Sandbox();
    putNote(box, "knowledge/a.md", {});
    await setTimeout(50);
    briefIn(box);
    const parts = join(box.bridge, "parts", readdirSync(join(box.bridge, "parts"))[0]);
    box.planned();
    rmSync(join(parts, "yaml.cjs"));
    expect(listedIn(briefIn(box))).toEqual(["knowledge/a.md"]);
  });

  it("is made again when it is damaged", () => {
    const box = new Sandbox();
    putNote(box, "knowledge/a.md", {});
    briefIn(box);
    const caches = [join(box.store, "notes.json"), join(box.store, "projects/shop/recall.json")];
    for (const path of caches) put(path, readFileSync(path, "utf8").slice(0, 40));
    expect(listedIn(briefIn(box))).toEqual(["knowledge/a.md"]);
  });
});

describe("pace notes", () => {
  const box = new Sandbox();
  putNote(box, "knowledge/Postgres pools.md", { summary: "Keep pools small", projects: "[blog]" });
  putNote(box, "knowledge/aside.md", { body: "Postgres came up once. So did the Crème brûlée." });
  putNote(box, "knowledge/retired.md", { summary: "Postgres, Postgres", status: "archived" });
  putNote(box, "thoughts/缓存.md", { projects: "[]", body: "数据库连接池太小会导致Redis超时。" });

  it.each([
    ["postgres", ["knowledge/Postgres pools.md", "knowledge/aside.md", "knowledge/retired.md"]],
    ["pooling", ["knowledge/Postgres pools.md"]],
    ["CREME", ["knowledge/aside.md"]],
    ["连接池", ["thoughts/缓存.md"]],
    ["池", ["thoughts/缓存.md"]],
    ["redis", ["thoughts/缓存.md"]],
    ["concluded", []],
    ["(*", []],
  ])("finds %j in every project's notes", (query, paths) => {
    const { stdout, status } = box.cli(["notes", query]);
    expect([status, listedIn(stdout)]).toEqual([0, paths]);
  });

  it("lists this project's notes and the folders when there is no query, and creates nothing", () => {
    const { stdout } = box.cli(["notes"]);
    expect(stdout.split("No session is told").map(listedIn)).toEqual([["knowledge/aside.md"], ["thoughts/缓存.md"]]);
    expect(stdout).toContain(join(box.vault, "thoughts"));
    expect(existsSync(join(box.vault, "projects"))).toBe(false);
  });

  it("says that notes need a vault", () => {
    expect(new Sandbox({ vault: false }).cli(["notes"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("--vault"),
    });
  });
});

describe("a model that writes a note", () => {
  it.each([
    ["on", undefined],
    ["off", {}],
  ])("gets the layout once and hears about wrong properties where PACE is %s", (_, files) => {
    const box = new Sandbox({ files });
    const session = box.session();
    session.start();
    const write = (name, text) => session.write(join(box.vault, "knowledge", name), text).after.context;
    expect(write("a.md", noteText())).toContain("## Digest");
    expect(write("b.md", noteText())).toBeFalsy();
    const told = write("c.md", noteText({ status: "done", summary: "long ".repeat(20), created: "" }));
    expect(told).toMatch(/"status" is "done".*lacks created.*Shorten/);
    expect(told).not.toContain("## Digest");
  });
});

import { rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { readPlace } from "../../hook-bridge/protocol/work/lines/place";
import { filesWith, machineOfSecondRelease } from "../released/machine.js";
import { FILES } from "../work/work.js";
import { closed, finish, LIMITER, team } from "./branch.js";

const IMPORT = 'import { readFileSync } from "node:fs";\n';
const OLD = `${IMPORT}export function find(key) {\n  if (!key) {\n    return null;\n  }\n  return table[key];\n}\n`;

describe("pace why", () => {
  let work, id;
  const why = (place) => {
    const { status, stdout, stderr } = work.pace(`why ${place} --json`);
    if (status !== 0 && !stderr.includes("No change on record")) throw new Error(stderr);
    return status === 0 ? JSON.parse(stdout).task : status;
  };
  const ofEachLine = (file) =>
    work.box
      .read(join(work.box.repo, file))
      .trimEnd()
      .split("\n")
      .map((_, index) => why(`${file}:${index + 1}`));
  const restore = () => [work.git("reset -q --hard"), work.git("clean -qfd")];

  beforeAll(() => {
    work = team({ files: { ...FILES, "src/find.js": OLD, "lib/old.js": `${IMPORT}export const old = 1;\n` } });
    const tasks = {
      "Add the limiter": (session) => session.write("src/limiter.js", IMPORT + LIMITER),
      "Refuse long keys": (session) =>
        session.edit(
          "src/find.js",
          "  return table",
          "  if (key.length > 200) {\n    return null;\n  }\n  return table",
        ),
    };
    let session;
    ({ id, session } = closed(work.box, tasks));
    session.type("changes Why 200? Postgres allows 63.\n```js\nquotedCode();\n```");
    session.edit("src/find.js", "> 200", "> 63");
    session.pace(["reply", "1", "It is 63 now."]);
    finish(session);
    work.commit();
    // All that is left a month later.
    rmSync(join(work.box.data, "work"), { recursive: true });
    rmSync(join(work.box.store, "projects", "shop", "closed", `${id}.touched.jsonl`));
  });

  it("tells the change's lines from older ones that read the same", () => {
    expect(ofEachLine("src/find.js")).toEqual([1, 1, 1, 1, 1, "T-002", "T-002", "T-002", 1, 1]);
    expect(ofEachLine("lib/old.js")).toEqual([1, 1]);
    expect(JSON.parse(work.pace("why src/limiter.js:10 --json").stdout)).toEqual({
      change: id,
      title: "Rate-limit the login route",
      task: "T-001",
    });
  });

  it("gives the reasons, and the comment that the line was written for", () => {
    expect(work.pace("why src/find.js:6").stdout).toMatch(
      /T-002 Refuse long keys\n\nThe line was written after[^]*Postgres allows 63[^]*Reply: It is 63 now\.\n\nWhy: A token bucket/,
    );
    expect(work.pace("why src/limiter.js:2").stdout).not.toContain("written after");
  });

  it("keeps the comment and its reply in the walkthrough, and no source text anywhere", () => {
    expect(work.box.read("walkthrough.md")).toContain("(1) Why 200? Postgres allows 63. … — Reply: It is 63 now.");
    expect(
      ["capacity", "key.length"].flatMap((text) =>
        [work.box.store, work.box.artifacts].flatMap((folder) => filesWith(folder, text)),
      ),
    ).toEqual([]);
  });

  it("follows a line through a new name, a formatter and other line ends", () => {
    work.git("mv src/limiter.js lib/bucket.js");
    work.save(
      "lib/bucket.js",
      `\uFEFF${(IMPORT + LIMITER).replace(/;?\n/g, "\r\n").replaceAll("  ", "\t").replaceAll('"', "'")}`,
    );
    expect(new Set(ofEachLine("lib/bucket.js"))).toEqual(new Set(["T-001"]));
    restore();
  });

  it("follows a function into another file, and takes no copy for it", () => {
    work.save("lib/old.js", `${IMPORT}export const old = 1;\n${LIMITER}`);
    expect(why("lib/old.js:4")).toBe(1);
    work.save("src/limiter.js", IMPORT);
    expect([why("lib/old.js:1"), why("lib/old.js:2"), why("lib/old.js:4"), why("lib/old.js:7")]).toEqual([
      1,
      1,
      "T-001",
      "T-001",
    ]);
    restore();
  });

  it("gives up a line that the person has rewritten, and does not move on to its twin", () => {
    work.save("src/find.js", OLD);
    expect(why("src/find.js:4")).toBe(1);
    work.save("src/limiter.js", IMPORT + LIMITER.replace("n === 0", "n <= 0"));
    expect([why("src/limiter.js:5"), why("src/limiter.js:6")]).toEqual([1, "T-001"]);
    restore();
  });

  it("says what is wrong with a place", () => {
    expect(
      ["src/find.js", "src/gone.js:1", "src/find.js:0", "src/find.js:99"].map((place) => work.pace(`why ${place}`)),
    ).toMatchObject([
      { status: 2 },
      { status: 1, stderr: "There is no file src/gone.js.\n" },
      { status: 1, stderr: expect.stringContaining("has no line 0") },
      { status: 1, stderr: expect.stringContaining("has no line 99") },
    ]);
    expect(work.pace("why find.js:6", join(work.box.repo, "src")).status).toBe(0);
  });

  it("names a live change for what it wrote, and the first writer for what it only moved", () => {
    const { session } = work.box.approved({ title: "Later", tasks: ["Wrap it"] });
    session.write("src/limiter.js", `${IMPORT}if (globalThis.limited) {\n${LIMITER.replace(/^(?=.)/gm, "  ")}}\n`);
    expect([why("src/limiter.js:2"), why("src/limiter.js:4")]).toEqual(["T-003", "T-001"]);
  });
});

it("finds a change that release 0.2.0 closed", () => {
  const box = machineOfSecondRelease();
  box.install();
  const [, file, line] = /^\+\+\+ b\/(.+)\n@@ -0,0 \+(\d+)/m.exec(box.cli(["diff", "CHG-20261231-01"]).stdout);
  expect(box.cli(["why", `${file}:${line}`]).stdout).toMatch(/^CHG-20261231-01 .*\(closed .*; main/);
});

it.each([
  ["a.ts:12", { file: "a.ts", line: 12 }],
  ["a b.ts:12:5:", { file: "a b.ts", line: 12 }],
  ["C:\\shop\\a.ts:12-20", { file: "C:\\shop\\a.ts", line: 12 }],
  [" src/a.ts#L12-L14 ", { file: "src/a.ts", line: 12 }],
  ["a.ts", undefined],
])("reads the place %s", (text, place) => expect(readPlace(text)).toEqual(place));

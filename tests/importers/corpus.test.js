import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { describeWithShared, SHARED } from "../support/shared.js";
import { read } from "./plans.js";

const load = (file) => readFileSync(join(SHARED, "corpus", file), "utf8");
const entries = existsSync(SHARED) ? JSON.parse(load("INDEX.json")).filter(({ kind }) => kind !== "settings") : [];

describeWithShared("other people's plans", () => {
  const plans = entries.filter((entry) => entry.expectedTasks > 0);

  it.each(plans)("$file gives its tasks under any name", ({ file, path, kind, expectedTasks, firstTask }) => {
    for (const name of [path, file, "notes.md"]) {
      const { format, draft } = read(load(file), name);
      expect([format, draft.tasks.length, draft.tasks[0].title]).toEqual([kind, expectedTasks, firstTask]);
    }
  });

  it.each(plans)("$file reads the same with CRLF and a BOM", ({ file, path }) => {
    expect(read(`\uFEFF${load(file).replaceAll("\n", "\r\n")}`, path)).toEqual(read(load(file), path));
  });

  it.each(plans)("$file loses no word but its title, banner and markers", ({ file, path }) => {
    const { draft } = read(load(file), path);
    const wordsOf = (text) => text.match(/\p{L}{2,}/gu);
    const kept = new Set(
      wordsOf([draft.prose, ...draft.tasks.flatMap((task) => [task.title, task.details])].join(" ")),
    );
    const body = load(file)
      .replace(/^# .*/, "")
      .replace(/^> \*\*.*superpowers:.*/m, "");
    expect(wordsOf(body).filter((word) => !kept.has(word))).toEqual([]);
  });

  it.each(entries.filter((entry) => entry.expectedTasks === 0))("$file is refused", ({ file, path }) => {
    for (const name of [path, "notes.md"]) expect(() => read(load(file), name)).toThrow(/has no tasks/);
  });
});

import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { linesAt, placeOf } from "../../plugin/review/code/places.ts";
import { compareLines, folded } from "../../plugin/ui/compare.ts";

const text = fc
  .array(fc.constantFrom("a\n", "b\n", "}\n", "\n", "a\r\n", "c"), { maxLength: 25 })
  .map((all) => all.join(""));
const SEEDED = { seed: 13, numRuns: 300 };

describe("two texts compared", () => {
  it("give both texts back whole, and fold no changed line away", () => {
    const property = fc.property(text, text, (before, after) => {
      const lines = compareLines(before, after);
      const side = (name) => lines.filter((line) => line[name]).map((line) => line.text + (line.unended ? "" : "\n"));
      expect([side("before").join(""), side("after").join("")]).toEqual([before, after]);
      const rows = folded(lines, 1);
      expect(rows.flatMap((row) => row.lines ?? row)).toEqual(lines);
      expect(rows.flatMap((row) => row.lines ?? []).filter(({ kind }) => kind !== "same")).toEqual([]);
    });
    fc.assert(property, SEEDED);
  });

  it("can pass over white space, and still give both texts", () => {
    const lines = compareLines("if(a){\r\ngo();\n}\n", "if (a) {\n\tstop();\n  }", true);
    expect(lines.map(({ kind, text, earlierText }) => [kind, text, earlierText])).toEqual([
      ["same", "if (a) {", "if(a){\r"],
      ["removed", "go();", undefined],
      ["added", "\tstop();", undefined],
      ["same", "  }", "}"],
    ]);
  });
});

describe("a comment on code", () => {
  it("is found on the very line on which it was written", () => {
    const property = fc.property(text, text, (before, after) => {
      const lines = compareLines(before, after);
      for (const line of lines) expect(linesAt(lines, placeOf(lines, [line, line]))[0]).toBe(line);
    });
    fc.assert(property, SEEDED);
  });

  const WRITTEN = "one() {\n  go();\n}\ntwo() {\n  go();\n}\n";
  it.each([
    ["follows its line down", `new\nlines\nhere\n${WRITTEN}`, [["same", 8]]],
    ["follows it through other line endings", WRITTEN.replaceAll("\n", "\r\n"), [["added", 5]]],
    ["follows it when it is indented", WRITTEN.replaceAll("  go", "    go"), [["added", 5]]],
    [
      "stays with its line once that is rewritten, not with its twin",
      WRITTEN.replace(/go(?![^]*go)/, "stop"),
      [["removed", undefined]],
    ],
  ])("%s", (_, later, expected) => {
    const first = compareLines("", WRITTEN);
    const place = placeOf(first, [first[4], first[4]]);
    expect(linesAt(compareLines(WRITTEN, later), place).map(({ kind, after }) => [kind, after])).toEqual(expected);
  });

  it("does not move to a twin with the same line above it, once its own line is fixed", () => {
    const written = "a\nif (x)\n  go();\nb\nc\nd\ne\nif (x)\n  go();\n";
    const first = compareLines("", written);
    const place = placeOf(first, [first[8], first[8]]);
    const fixed = written.replace(/go(?![^]*go)/, "stop");
    expect(linesAt(compareLines("", fixed), place)).toEqual([]);
    expect(linesAt(compareLines(written, fixed), place)).toMatchObject([{ kind: "removed", before: 9 }]);
  });

  it("follows a line that was moved, if it has no twin", () => {
    const first = compareLines("", "moved\na\nb\nc\n");
    const place = placeOf(first, [first[0], first[0]]);
    expect(linesAt(compareLines("", "a\nb\nc\nmoved\n"), place)).toMatchObject([{ after: 4 }]);
  });

  it("takes a range that is picked upwards across an edit as the lines that are there now", () => {
    const lines = compareLines("a\nb\nc\n", "a\nB\nc\n");
    expect(placeOf(lines, [lines[3], lines[0]])).toMatchObject({ lines: { from: 1, to: 3 }, code: "a\nB\nc" });
    expect(placeOf(lines, [lines[1], lines[1]])).toMatchObject({ lines: { from: 2, to: 2, removed: true }, code: "b" });
  });
});

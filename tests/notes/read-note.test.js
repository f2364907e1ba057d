import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { withProperty } from "../../hook-bridge/protocol/notes/note-edits";
import { readNote } from "../../hook-bridge/protocol/notes/read-note";
import { noteText } from "./vault.js";

const read = (text) => readNote("knowledge/a.md", text, "2020-02-02").note;
const CLEAN = noteText({ summary: "Pool the connections", tags: "[db]", body: "Text.\n\n---\n\nMore." });

describe("a note's projects", () => {
  it.each([
    "[blog, shop]",
    "[\"blog\", 'Shop']",
    "\n  - blog\n  - shop",
    "\n- blog\n- SHOP",
    '\n  - "[[blog]]"\n  - "[[shop]]"',
    '["[[projects/blog/blog|The blog]]", "[[projects/shop/task#CHG-20260101-01|Tasks]]"]',
    '["[Blog](projects/blog/blog.md)", "[Shop](../projects/shop/shop.md)"]',
    "[[[blog]], [[shop|Shop]]]",
    "blog, shop",
    "[blog，shop]",
    '"#blog #project/shop"',
    "[projects/blog/, shop, null]",
  ])("are read from %j", (projects) => {
    expect(read(noteText({ projects }))).toMatchObject({ projects: ["blog", "shop"], faults: [] });
  });

  it.each([
    ["[[shop]]", ["shop"]],
    ["[007, 1.10, true]", ["007", "1-10", "true"]],
    ["[My Shop, 商城, Cafe\u0301]", ["my-shop", "商城", "café"]],
    ['"[Café](projects/caf%C3%A9/task.md)"', ["café"]],
    ["", []],
    ["[]", []],
  ])("are named as project folders are, from %j", (projects, expected) => {
    expect(read(noteText({ projects }))).toMatchObject({ projects: expected, faults: [] });
  });
});

describe("a note as people save it", () => {
  it.each([
    ["CRLF and a BOM", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
    ["capitals", CLEAN.replace("projects", "Projects").replace("status: concluded", "Status: Concluded")],
    ["spaces after the dashes", CLEAN.replaceAll("---\n", "--- \n")],
    ["a status as a list", CLEAN.replace("concluded", "\n  - concluded")],
    ...["2026/1/1", "2026年1月1日", "1 January 2026", "2026-01-01T12:30:00+08:00"].map((day) => [
      day,
      CLEAN.replaceAll("2026-01-01", day),
    ]),
  ])("reads the same with %s", (_, text) => {
    expect(read(text)).toEqual(read(CLEAN));
  });

  it.each([
    ["a blank line on top", `\n${CLEAN}`, "first line"],
    ["a title on top", `# Pools\n\n${CLEAN}`, "first line"],
    ["no closing dashes", CLEAN.replace("\n---\n\nText.\n\n---", "\n\nText."), "Close"],
    ["a repeated property", CLEAN.replace("tags:", "status: concluded\ntags:"), "twice"],
    ["a full-width colon", CLEAN.replace("projects: ", "projects："), '"projects" is not valid YAML'],
    ["a tab", CLEAN.replace("[shop]", "\n\t- shop"), '"projects" is not valid YAML'],
    ["an unclosed list", CLEAN.replace("[shop]", "[shop"), '"projects" is not valid YAML'],
  ])("reads the same with %s, and names the slip", (_, text, fault) => {
    expect(read(text)).toEqual({
      ...read(CLEAN),
      faults: [expect.stringContaining(fault)],
      sentence: expect.anything(),
    });
  });

  it.each(["Use pools: they are faster", "Fix #12 first", "`await` it"])("keeps the unquoted summary %j", (summary) => {
    expect(read(noteText({ summary }))).toMatchObject({
      summary,
      projects: ["shop"],
      faults: [expect.stringContaining("summary")],
    });
  });

  it.each([
    ["a quote that is never closed", CLEAN.replace("summary: ", 'summary: "')],
    ["indented properties", CLEAN.replace("\nstatus", "\n  status").replace("\nprojects", "\n  projects")],
  ])("keeps a clean summary with %s", (_, text) => {
    expect(read(text)).toEqual({
      ...read(CLEAN),
      faults: [expect.stringMatching(/^Its property "summary" is not valid/)],
      sentence: { code: "property-not-yaml", values: { name: "summary" } },
    });
  });

  it("names a date or a status that it would have to guess", () => {
    const note = read(noteText({ updated: "01/02/2026", status: "done" }));
    expect(note).toMatchObject({ day: "2026-01-01", status: undefined });
    expect(note.faults.join()).toMatch(/"done".*"01\/02\/2026"/);
  });

  it.each(["", "Just text.", "---\n---\n", "---\nsummary:\nstatus:\n---\n", "# Title\n\n---\n\nText\n\n---\n"])(
    "has no fault as %j",
    (text) => {
      expect(read(text)).toMatchObject({ summary: "", projects: [], day: "2020-02-02", faults: [] });
    },
  );

  it.each(["---js", "--- javascript", "\uFEFF---JS"])("is never executed after %j", (opener) => {
    const note = read(`${opener}\n{ summary: (globalThis.ran = "yes") }\n---\n`);
    expect(globalThis.ran).toBeUndefined();
    expect(note.faults).toEqual([expect.stringContaining("Use YAML")]);
  });

  it("is read whatever its properties hold", () => {
    const piece = fc.constantFrom(
      "projects",
      "summary",
      ": ",
      "\n",
      "- ",
      "[",
      "]",
      "{",
      "*a",
      "&a ",
      "!!x ",
      '"',
      "#",
      "---",
      "\t",
      "__proto__",
      "? ",
    );
    fc.assert(
      fc.property(
        fc.array(piece, { maxLength: 25 }),
        (pieces) => void expect(read(`---\n${pieces.join("")}\n---\n`).path).toBe("knowledge/a.md"),
      ),
      { seed: 6, numRuns: 1000 },
    );
  });
});

describe("setting a property", () => {
  it.each([
    [
      "---\r\nStatus: discussing\r\na:  1 # mine\r\n---\r\nstatus: x",
      "---\r\nstatus: archived\r\na:  1 # mine\r\n---\r\nstatus: x",
    ],
    ["\uFEFF---\nstatus:\n  - discussing\nb: 2\n---\n", "\uFEFF---\nstatus: archived\nb: 2\n---\n"],
    ["---\na: 1\n---\nText", "---\na: 1\nstatus: archived\n---\nText"],
    ["\uFEFFText\r\n", "\uFEFF---\r\nstatus: archived\r\n---\r\nText\r\n"],
  ])("changes nothing else in %j", (before, after) => {
    expect(withProperty(before, "status", "archived")).toBe(after);
  });

  it("refuses properties that are never closed", () => {
    expect(() => withProperty("---\nstatus: discussing\n\nText", "status", "archived")).toThrow("Mend that");
  });
});

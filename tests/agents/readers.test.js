import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { toolAct } from "../../hook-bridge/protocol/rules/tool-writes";
import { patchWrites } from "../../hook-bridge/protocol/shell/apply-patch";
import { lonePace } from "../../hook-bridge/protocol/shell/lone-powershell";
import { withHereString, withPaceForBash } from "../../hook-bridge/protocol/shell/call-pace";
import { powerShellWord } from "../../hook-bridge/protocol/words";
import { textAfter } from "../../hook-bridge/protocol/write";
import { addFile, patchOf, updateFile } from "../support/scripted-codex.js";

describe("a patch", () => {
  const moving = "*** Update File: c.ts\n*** Move to: d e.ts\n@@\n-1\n+2";
  const mixed = patchOf(addFile("a.ts"), "  *** Delete File: b.ts ", moving, updateFile("f.ts", "1", "2"));

  it.each(["\n", "\r\n"])("names every file that it changes, with line ends %j", (end) => {
    expect(patchWrites(mixed.replaceAll("\n", end)).map(({ how, path }) => `${how} ${path}`)).toEqual([
      "replace a.ts",
      "remove b.ts",
      "remove c.ts",
      "replace d e.ts",
      "edit f.ts",
    ]);
  });

  it.each([
    ["@@ one\n one\n-two\n+2\n@@\n-four\n+4\n*** End of File", "one\n2\n\n4\n"],
    ["@@\n two\n\n-four\n+4", "one\ntwo\n\n4\n"],
    ["@@\n+five", "one\ntwo\n\nfour\nfive\n"],
    ["@@\n-six\n+6", undefined],
  ])("gives the text that %j leaves", (hunks, after) => {
    const [write] = patchWrites(patchOf("*** Update File: a", hunks));
    expect(textAfter(write, "one\ntwo\n\nfour\n")).toBe(after);
  });

  it("takes no text in a file for a header", () => {
    const line = fc.constantFrom("*** Delete File: x.ts", "*** End Patch", "@@", "", "+", " a");
    fc.assert(
      fc.property(fc.array(line, { minLength: 1 }), (lines) => {
        const text = `${lines.join("\n")}\n`;
        const context = lines.map((each) => ` ${each}`);
        const writes = patchWrites(patchOf(addFile("a.md", text), "*** Update File: b.md", "@@", ...context, "+x"));
        expect(writes).toMatchObject([{ path: "a.md", text }, { path: "b.md" }]);
      }),
    );
  });
});

describe("an MCP call", () => {
  const summary = (act) =>
    act &&
    (act.writes?.map(({ how, path }) => `${how} ${path}`) ?? [act.kind, act.paths ?? [act.from, act.to]])
      .flat()
      .join(" ");

  it.each([
    ["write_file", { path: "a.ts", content: "x" }, "replace a.ts"],
    ["create_new_file", { pathInProject: "a.ts", text: "x" }, "replace a.ts"],
    ["editFile", { filePath: "a.ts" }, "edit a.ts"],
    ["replace_symbol_body", { name_path: "A/b", relative_path: "a.ts" }, "edit a.ts"],
    ["find_and_replace_text", { files: ["a.ts", "b.ts"] }, "edit a.ts edit b.ts"],
    ["delete_lines", { relative_path: "a.ts" }, "edit a.ts"],
    ["delete_file", { path: "a.ts" }, "remove a.ts"],
    ["move_file", { source: "a.md", destination: "a.ts" }, "move a.md a.ts"],
    ["edit_file", { path: "a.ts", edits: [], dryRun: true }, undefined],
    ["read_multiple_files", { paths: ["a.ts"] }, undefined],
    ["get_file_diff", { path: "a.ts" }, undefined],
    ["get_patch_text", { path: "a.ts" }, undefined],
    ["create_or_update_file", { owner: "o", repo: "r", path: "a.ts", content: "x" }, undefined],
    ["create_review_comment", { path: "a.ts", body: "x" }, undefined],
    ["create_file_upload", { file_path: "a.ts" }, undefined],
    ["write_file", { path: 7 }, undefined],
    ["write_file", null, undefined],
  ])("reads %s %j as %s", (tool, input, expected) =>
    expect(summary(toolAct(tool, input, (path) => path))).toBe(expected),
  );
});

describe("a PowerShell command", () => {
  it.each([
    ["pace task done T-001~T-003", ["task", "done", "T-001~T-003"]],
    ["@'\r\n# It's $5\r\n'@ | pace new --hotfix\r\n", ["new", "--hotfix"]],
    [`pace close --summary "It's done"`, ["close", "--summary", "It's done"]],
    ["pace status; rm a", undefined],
    ["pace status\nrm a", undefined],
    ["pace status > a.ts", undefined],
    ['pace close --summary "$(rm a)"', undefined],
    ["pace close --summary 'a’; rm a; ‘b'", undefined],
    ["@'\nx\n’@; rm a; @'\ny\n'@ | pace new", undefined],
    ['@"\n$(rm a)\n"@ | pace new', undefined],
    ["pacer status", undefined],
  ])("%j is lone with %j", (command, args) => expect(lonePace(command, "/")?.args).toEqual(args));

  it("gives back any word that was quoted for it, or is not lone", () => {
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(..."a '\"$`;\n’") }), (word) => {
        expect(lonePace(`pace ${powerShellWord(word)}`, "/")?.args).toEqual(word.includes("’") ? undefined : [word]);
      }),
    );
  });

  it("takes a heredoc as a here-string, unless its text would end one", () => {
    expect(withHereString("pace new <<'P'\n# A\nP\n")).toBe("@'\n# A\n'@ | pace new");
    const escaping = "pace new <<'P'\n'@; rm a; @'\nP";
    expect(withHereString(escaping)).toBe(escaping);
  });
});

it.each([
  ["pace task done T-1 && pace verify|tail", "/p task done T-1 && /p verify|tail"],
  ["cd a\npace new <<'E'\npace verify\nE\npace status", "cd a\n/p new <<'E'\npace verify\nE\n/p status"],
  ["git commit -m 'a\npace b' -m \"c; pace d\"", undefined],
  ["grep pace a; pacer; ./pace x", undefined],
])("puts our pace, and nothing else, into %j", (command, expected = command) => {
  expect(withPaceForBash(command, "/p")).toBe(expected);
});

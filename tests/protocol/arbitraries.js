import fc from "fast-check";

const STRUCTURE = [
  "### CHG-20260101-01: A change",
  "## HOTFIX-20260101-02 A fix",
  "- [ ] T-001 A task",
  "* [x] T-002 Done",
  "  - [/] T-003 Nested",
  "- [/] CHG-20260101-01 A change #change [tasks:: T-001~T-002]",
  "<!-- APPROVED -->",
  "<!-- ARCHIVE -->",
  "<!--",
  "-->",
  "%%",
  "```",
  "````js",
  "  ```",
  "~~~",
  "```pace-files",
  "```pace-verify",
  "---",
  "# Title",
  "## 2026-01-01 An entry",
  "> - [ ] Quoted",
  "| a | b |",
  "",
];

/** Lines that look like our structure, among arbitrary ones. */
export const trickyText = fc
  .array(
    fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...STRUCTURE) }, fc.string({ unit: "grapheme", maxLength: 12 })),
    { maxLength: 14 },
  )
  .map((lines) => lines.join("\n"));

const words = fc
  .array(fc.constantFrom("add", "limit", "route", "登录", "naïve", "`code`", "v2", "tests"), {
    minLength: 1,
    maxLength: 4,
  })
  .map((list) => list.join(" "));

const draftOf = (title, text) =>
  fc.record({
    title,
    prose: text,
    tasks: fc.array(fc.record({ title, details: text, status: fc.constant(" ") }), { minLength: 1, maxLength: 4 }),
    scope: fc.subarray(["src/**", "app/[id]/page.tsx", "tests/*.js"]),
    checks: fc.subarray(["npm test", "make lint 2>&1", "test `wc -l < a` = 1"]),
  });

export const plainDraft = draftOf(
  words,
  fc.array(words, { maxLength: 3 }).map((items) => items.map((item) => `- ${item}`).join("\n")),
);
export const trickyDraft = draftOf(
  trickyText.map((text) => `a ${text}`),
  trickyText,
);

/** What editors, sync tools and other plugins do to a file without changing what it says. */
export const REFORMATS = {
  crlf: (text) => text.replace(/\r?\n/g, "\r\n"),
  bom: (text) => `\uFEFF${text.replace("\uFEFF", "")}`,
  stars: (text) => text.replace(/^( *)- /gm, "$1* "),
  trailingSpace: (text) => text.replace(/\S$/gm, "$&  "),
  blankLines: (text) => text.replace(/\r?\n/g, "$&$&"),
  ticked: (text) => text.replace("[ ] T-", "[x] T-"),
  capitalTick: (text) => text.replace("[ ] T-", "[X] T-"),
  completionDate: (text) => text.replace(/\[ \]( T-.*)/, "[x]$1 ✅ 2026-01-02"),
  completionField: (text) => text.replace(/\[ \]( T-.*)/, "[x]$1 [completion:: 2026-01-02]"),
  skipped: (text) => text.replace(/\[ \]( T-.*)/, "[-]$1 (not needed)"),
  properties: (text) => text.replace(/^\uFEFF?(?=#)/, "$&---\ntags: [work]\n---\n"),
  decomposed: (text) => text.normalize("NFD"),
  noFinalNewline: (text) => text.trimEnd(),
};

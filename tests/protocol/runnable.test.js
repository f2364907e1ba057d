import { describe, expect, it } from "vitest";
import { inertDetails, inertProse } from "../../hook-bridge/protocol/markdown/inert";
import { hasRunnableBlock, runsMore } from "../../hook-bridge/protocol/markdown/runnable";
import { samePlan } from "../../hook-bridge/protocol/plan/meaning";
import { changeOf, editBoth, filesOf, revised } from "./plan-files.js";

const RUNNABLE = [
  ["```dataview\nLIST\n```", "```text dataview\nLIST\n```"],
  ["> ~~~ Dataview\n> LIST\n> ~~~", "> ~~~ text Dataview\n> LIST\n> ~~~"],
  ["See `=this.file.name`.", "See `\\=this.file.name`."],
  ["A \\` and `` = [[Keys]].token ``", "A \\` and `` \\= [[Keys]].token ``"],
  ["```\n= this.secret\n```", "```\n\\= this.secret\n```"],
  ["<code>=date(now)</code>", "<code>\\=date(now)</code>"],
  ["Hello <% app.vault.getName() %>", "Hello <\\% app.vault.getName() %>"],
  ["```erb\n<%= title %>\n```", "```erb\n<\\%= title %>\n```"],
];

describe("a model's text", () => {
  it.each(RUNNABLE)("%j reaches a note as text", (text, written) => {
    expect([inertProse(text), inertProse(written)]).toEqual([written, written]);
    expect([text, written, inertDetails(text)].map(hasRunnableBlock)).toEqual([true, false, false]);
  });

  it.each(["`==`, `===`, `=>`, `=~` and `=`", "`== null` or `=> x`", "`a` = 1 and `b`=c", "`x = 1`", "Title\n\n= 5%"])(
    "%j stays as it is",
    (text) => expect(inertProse(text)).toBe(text),
  );

  it("in a check is run as it was submitted", () => {
    const check = "grep -F '<%= csrf %>' views/form.erb";
    const files = filesOf(`# Forms\n- [ ] Add it\n\`\`\`pace-verify\n${check}\n\`\`\``);
    expect([hasRunnableBlock(files.plan), changeOf(files).checks]).toEqual([false, [check]]);
  });
});

it.each(RUNNABLE)("an approval of %j holds when the same plan is submitted again", (text) => {
  const planWith = (words) => `# Forms\n\n${words}\n\n- [ ] Add it\n${words.replace(/^/gm, "  ")}\n`;
  const approved = editBoth(filesOf(planWith("HERE")), (file) =>
    file.replace(/^( *)HERE/m, (_, indent) => text.replace(/^/gm, indent)),
  );
  expect(samePlan(changeOf(approved), changeOf(revised(approved, planWith(text))))).toBe(true);
});

it("an edit beside a person's own query runs nothing more, and one that adds a query does", () => {
  const note = "```dataview\nLIST\n```\n";
  expect(["Words", "`=this.x`", "<% x %>"].map((added) => runsMore(note, note + added))).toEqual([false, true, true]);
});

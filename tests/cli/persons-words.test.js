import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { format, getFileInfo } from "prettier";
import { describe, expect, it } from "vitest";
import { planText, put, Sandbox } from "../support/sandbox.js";

const PLAN = "implementation_plan.md";
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

describe("a box that the person set", () => {
  const SKIPPED = "- [-] T-002 Cover it with tests [reason:: QA covers this]";

  it("outlasts a revision of its task, with its reason, and the agent is told", () => {
    const box = new Sandbox();
    const { session } = box.approved();
    box.rewrite("task.md", (text) => text.replace(/.*T-002.*/, SKIPPED));
    const { stdout } = session.pace(
      ["revise"],
      planText({ tasks: ["Add the limiter", "Cover it with tests\n  - all"] }),
    );
    expect(stdout).toContain("T-002 Cover it with tests: QA covers this");
    expect(box.read("task.md")).toContain(`${SKIPPED}\n  - all`);
  });

  it("keeps a reason in its words the person's, through one revision and up to the one that drops the task", () => {
    const box = new Sandbox();
    const { session } = box.approved();
    box.rewrite("task.md", (text) => text.replace(/\[ \]( T-002.*)/, "[-]$1 — QA does\n  - Reason: no time"));
    expect(session.pace(["revise"], planText({ title: "Limit logins" })).status).toBe(0);
    const { stderr } = session.pace(["revise"], planText({ tasks: ["Add the limiter"] }));
    expect(stderr).toMatch(/QA does\n.*Reason: no time/);
  });

  it("outlasts pace task until it is lifted, and its reason outlasts that", () => {
    const box = new Sandbox();
    const { session } = box.approved();
    box.rewrite("task.md", (text) => text.replace(/\[ \]( T-002.*)/, "[!]$1 [reason:: Ask [[Ann]]] ⏫"));
    const second = () => /- (.*T-002.*)/.exec(box.read("task.md"))[1].replace("T-002 Cover it with tests ", "");

    expect(session.pace(["task", "start", "T-002"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("Ann"),
    });
    expect(session.pace(["task", "done", "T-001~T-002"]).stdout).toMatch(/^\[x\] T-001 \(1\/2\)[^]*Ann/);
    expect(second()).toBe("[!] [reason:: Ask [[Ann]]] ⏫");
    session.pace(["task", "skip", "T-002", "--lift", "--reason", "No [key"]);
    expect(second()).toBe("[-] [reason:: Ask [[Ann]]; No (key] ⏫");
    session.pace(["task", "start", "T-002"]);
    expect([second(), box.phases()]).toEqual(["[/] [reason:: Ask [[Ann]]] ⏫", ["executing"]]);
  });
});

describe("a revision", () => {
  it("that would bring back deleted lines is refused once, with them", () => {
    const box = new Sandbox();
    const scope = ["src/a.ts", "src/b.ts"];
    const { session } = box.approved({ scope });
    box.rewrite(PLAN, (text) => text.replace("src/b.ts\n", ""));
    box.rewrite("task.md", (text) => text.replace(/.*T-002.*\n/, ""));
    const edited = [box.read(PLAN), box.read("task.md")];

    const plan = planText({ scope, title: "Limit logins" });
    const { status, stderr } = session.pace(["revise"], plan);
    expect([status, box.read(PLAN), box.read("task.md")]).toEqual([1, ...edited]);
    expect(stderr).toContain("It brings back what was deleted:\n- T-002 Cover it with tests\nsrc/b.ts\n");
    expect(session.pace(["revise"], plan).stdout).toContain("brought back");
  });

  it("keeps the person's order and schedule, and is not refused for them", () => {
    const box = new Sandbox();
    put(join(box.vault, ".obsidian/plugins/obsidian-tasks-plugin/data.json"), '{"globalFilter":"#work"}');
    const { session } = box.approved();
    box.rewrite("task.md", (text) =>
      text.replace(/- \[ \] (T-001.*\n)(.*T-002.*)\n/, "$2 #work 📅 2027-01-05\n- [x] $1"),
    );
    const sorted = box.read("task.md");
    expect([session.pace(["revise"], planText()).status, box.read("task.md")]).toEqual([0, sorted]);
    expect(box.phases()).toEqual(["executing"]);
    session.pace(["revise"], planText({ tasks: ["Add the limiter", "Cover it with tests\n  - all"] }));
    expect(box.read("task.md")).toContain("T-002 Cover it with tests #work 📅 2027-01-05\n  - all\n- [x] T-001");
  });
});

it("an import that is repeated with shifted numbers keeps the ticks and reasons", () => {
  const box = new Sandbox();
  const session = box.session();
  const importing = (tasks) => {
    const lines = tasks.map((task, index) => `- [ ] 1.${index + 1} ${task}`);
    put(join(box.repo, "tasks.md"), ["## 1. Cart", ...lines].join("\n"));
    return session.pace(["import", "tasks.md"]);
  };
  importing(["Add the table", "Test it"]);
  session.pace(["task", "done", "T-001"]);
  box.rewrite("task.md", (text) => text.replace(/\[ \]( T-002.*)/, "[-]$1 [reason:: QA does]"));
  expect(importing(["Back up", "Add the table", "Test it"]).status).toBe(0);
  expect(box.read("task.md").match(/\[.\] T-.*/g)).toEqual([
    "[ ] T-003 Back up",
    "[x] T-001 Add the table",
    "[-] T-002 Test it [reason:: QA does]",
  ]);
});

describe("prose under a change's heading in task.md", () => {
  it("is shown, told, approved and kept as part of the plan", () => {
    const box = new Sandbox();
    const { session, id } = box.planned();
    box.rewrite("task.md", (text) => text.replace("- [ ] T-001", "Leave Redis alone.\n\n$&"));
    session.type(`approve ${id}`);
    for (const text of [session.pace(["show"]).stdout, session.start().context])
      expect(text).toContain("Leave Redis alone.");

    session.pace(["revise"], planText().replace("enough.", "enough.\n\nLeave Redis alone."));
    expect([box.phases(), box.read(PLAN).includes("Redis")]).toEqual([["executing"], false]);
    box.rewrite("task.md", (text) => text.replace("Leave Redis alone", "Flush Redis"));
    expect(box.phases()).toEqual(["stale"]);
  });
});

describe("a plan typed by hand", () => {
  const typed = (box, id) =>
    box.rewrite("task.md", (text) =>
      text.replace("<!-- ARCHIVE", `### ${id}: Dark mode\n\n- [ ] Add it\n* [ ] Test it\n\n$&`),
    );

  it("gets its task IDs when it is approved", () => {
    const box = new Sandbox();
    box.planned();
    typed(box, "CHG-20260101-01");
    const session = box.session();
    session.type("approve CHG-20260101-01");
    expect(box.read("task.md")).toContain("- [ ] T-003 Add it\n* [ ] T-004 Test it");
    expect(box.read(PLAN)).toContain("Dark mode #change [tasks:: T-003~T-004]");
    expect(session.pace(["task", "start", "T-003"]).status).toBe(0);
    expect(session.write("src/a.ts").decision).toBe("pass");
  });

  it("under a closed change's ID is flagged, and leaves that change's record alone", () => {
    const box = new Sandbox();
    const { session, id } = box.approved();
    session.pace(["abandon", "--reason", "Not now"]);
    typed(box, id);
    const history = [box.read(PLAN), box.read("walkthrough.md")];
    const answers = [
      session.type(`approve ${id}`).reason,
      session.pace(["revise", id], planText()).stderr,
      session.pace(["abandon", id, "--reason", "Again"]).stderr,
      box.cli(["doctor"]).stdout,
    ];
    for (const answer of answers) expect(answer).toContain(`${id} is the ID of a closed change`);
    expect([box.read(PLAN), box.read("walkthrough.md")]).toEqual(history);
  });

  it("where it is not read is named by pace doctor", () => {
    const box = new Sandbox();
    box.planned();
    typed(box, "CHG-2026011-01");
    box.rewrite(PLAN, (text) => text.replace("<!-- ARCHIVE", "### CHG-20260101-02 Exports\n\n- [ ] Add them\n\n$&"));
    expect(box.cli(["doctor"]).stdout).toMatch(/names no change[^]*CHG-20260101-02 is not in task\.md/);
  });
});

it("Prettier over the whole vault ends no approval, and passes for no hand edit", async () => {
  const box = new Sandbox();
  const plan = planText({
    title: "Limit *all* logins",
    tasks: ["Add *it* ^next\n  * with\n  a store", "Use [reason:: x]"],
  }).replace("enough.", "*not* enough.\n\n|a|b|\n|-|-|\n|one|two|\n\n```js\nlimit({'max':5})\n```\n");
  const session = box.session();
  session.pace(["new"], plan);
  session.type("approve");
  session.pace(["task", "block", "T-002", "--reason", "No *key*"]);
  for (const path of filesIn(box.vault)) {
    if ((await getFileInfo(path)).inferredParser)
      put(path, await format(readFileSync(path, "utf8"), { filepath: path }));
  }
  expect(box.read(PLAN)).toContain("_not_");
  expect(session.write("src/a.ts").decision).toBe("pass");
  expect(session.pace(["task", "start", "T-002"]).status).toBe(0);
  expect(session.pace(["revise"], plan.replace("A token", "One token")).stdout).toMatch(/^Revised(?![^]*by hand)/);
});

it.each([
  ["pace verify && pace close", 1],
  ["pace abandon --reason Late", 2],
  ["pace verify && echo Fix | pace new --hotfix", 3],
])(
  "every word that the person typed outlasts the agent's commands, up to %s",
  (ending, seed) => {
    const onTask = (edit) => (box, word, task) =>
      box.rewrite("task.md", (text) => {
        const lines = text.match(/^- \[.\] T-.*/gm);
        const line = lines[task % lines.length];
        return text.replace(line, () => edit(line, word));
      });
    const withReason = (status) => (line, word) =>
      `- [${status}]${line.slice(5)}`.replace(/\[reason:: |$/, (field) =>
        field ? `${field}${word} ` : ` [reason:: ${word}]`,
      );
    const inFile = (name, edit) => (box, word) => box.rewrite(name, (text) => edit(text, word));
    const HAND = {
      skip: onTask(withReason("-")),
      block: onTask(withReason("!")),
      reason: onTask(withReason(" ")),
      dash: onTask((line, word) => `- [-]${line.slice(5)} — ${word}`),
      comment: onTask((line, word) => `${line} %% ${word} %%`),
      step: onTask((line, word) => `${line}\n  - ${word}`),
      task: onTask((line, word) => `- [ ] ${word}\n${line}`),
      note: inFile("task.md", (text, word) => text.replace(/^### CHG.*\n/m, `$&\n${word}\n`)),
      title: inFile("task.md", (text, word) => text.replace(/^### CHG.*/m, `$& ${word}`)),
      heading: inFile(PLAN, (text, word) => text.replace(/^### CHG.*/m, `$& ${word}`)),
      gist: inFile(PLAN, (text, word) => text.replace(" #change", ` — ${word}$&`)),
      prose: inFile(PLAN, (text, word) => text.replace(/^### CHG.*\n/m, `$&\n${word}\n`)),
      remark: inFile(PLAN, (text, word) => text.replace(/^### CHG.*\n/m, `$&\n~~~pace-files\n# ${word}\n~~~\n`)),
    };
    const twice = (command) => `${command}\n${command}`;
    const revise = (plan) => twice(`pace revise <<'END'\n${planText(plan)}END`);
    const AGENT = {
      start: (ids) => `pace task start ${ids}`,
      lift: (ids) => `pace task start ${ids} --lift`,
      block: (ids) => `pace task block ${ids} --lift --reason Waiting`,
      skip: (ids) => `pace task skip ${ids} --reason Needless`,
      done: (ids) => `pace task done ${ids} --lift`,
      details: () => revise({ tasks: ["Add the limiter\n  - in Redis", "Cover it with tests\n  - all"] }),
      retitle: (ids) =>
        revise({ title: "Limit logins", tasks: [`${ids.split(" ")[0]} Add a bucket`], scope: ["lib/**"] }),
      import: () => twice("pace import tasks.md"),
    };
    const commands = fc.shuffledSubarray(Object.keys(AGENT), { minLength: Object.keys(AGENT).length });
    const edits = fc.array(fc.tuple(fc.constantFrom(...Object.keys(HAND)), fc.nat(1)), { minLength: 2, maxLength: 4 });

    const common = fc.tuple(fc.constantFrom("Admins only", "???"), fc.nat(1));

    fc.assert(
      fc.property(commands, fc.infiniteStream(edits), fc.infiniteStream(common), (order, typing, steps) => {
        const box = new Sandbox();
        put(join(box.repo, "tasks.md"), "## 1. Limits\n- [ ] 1.1 Add the limiter\n- [ ] 1.2 Cover it with tests\n");
        const session = box.session();
        const id = /Created (\S+)/.exec(session.pace(["import", "tasks.md"]).stdout)[1];
        const ids = () =>
          box
            .read("task.md")
            .match(/^- \[.\] T-\d+/gm)
            .map((line) => line.slice("- [ ] ".length))
            .join(" ");
        const words = [];
        const repeated = [];
        const type = () => {
          const [step, under] = steps.next().value;
          repeated.push(step);
          HAND.step(box, step, under);
          for (const [edit, task] of typing.next().value) {
            words.push(`typed${words.length}x`);
            HAND[edit](box, words.at(-1), task);
          }
        };
        for (const command of order) {
          type();
          session.bash(AGENT[command](ids()));
        }
        session.bash(revise());
        type();
        session.type(`approve ${id}`);
        session.bash(`pace task done ${ids()} --lift; ${ending}`);

        expect(box.read("task.md").split("<!-- ARCHIVE -->")[1]).toContain(id);
        const vault = filesIn(box.artifacts)
          .map((path) => readFileSync(path, "utf8"))
          .join("\n");
        expect(words.filter((word) => !vault.includes(word))).toEqual([]);
        for (const step of repeated) {
          const kept = (box.read("task.md") + box.read(PLAN)).split(`- ${step}`).length - 1;
          expect(kept).toBeGreaterThanOrEqual(repeated.filter((each) => each === step).length);
        }
      }),
      { numRuns: 1, endOnFailure: true, seed },
    );
  },
  300_000,
);

describe("a box that the agent blocks by editing task.md", () => {
  it("is its own to take up again", () => {
    const box = new Sandbox();
    const { session } = box.approved();
    session.edit(box.artifact("task.md"), "[ ] T-001 Add the limiter", "[!] T-001 Add the limiter [reason:: No Redis]");
    expect(session.pace(["task", "done", "T-001"]).stdout).toContain("[x] T-001");
  });
});

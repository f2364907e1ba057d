import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { planText, put, Sandbox } from "../support/sandbox.js";

describe("the model cannot approve itself", () => {
  it("by a marker", () => {
    const box = new Sandbox();
    const { session } = box.planned();
    for (const marker of ["<!-- APPROVED -->", "<!--verified-->"]) {
      expect(session.edit(box.artifact("task.md"), "- [ ] T-001", `${marker}\n- [ ] T-001`).decision).toBe("deny");
    }
    box.rewrite("task.md", (text) => text.replace("- [ ] T-001", "<!-- APPROVED -->\n- [ ] T-001"));
    expect(session.write("src/a.ts").decision).toBe("deny");
  });

  it("by starting a task and its index line", () => {
    const box = new Sandbox();
    const { session } = box.planned();
    session.edit(box.artifact("task.md"), "[ ] T-001", "[/] T-001");
    session.edit(box.artifact("implementation_plan.md"), "- [ ] CHG", "- [/] CHG");
    expect(box.read("implementation_plan.md")).toContain("- [/] CHG");
    expect(session.write("src/a.ts").decision).toBe("deny");
  });

  it("by the CLI", () => {
    const { session } = new Sandbox().planned();
    expect(
      ["approve", "changes", "reject", "revoke", "sign-off", "pause", "disable"].map(
        (name) => session.pace([name]).status,
      ),
    ).toEqual(Array(7).fill(2));
    expect(session.write("src/a.ts").decision).toBe("deny");
  });

  it("by /pace in a session with nobody at it, or by a prompt", () => {
    const { session, id } = new Sandbox().planned(undefined, { attended: false });
    for (const words of [`approve ${id}`, "changes More", "reject No", "revoke", "pause", "disable"]) {
      expect(session.type(words)).toMatchObject({
        decision: "block",
        reason: expect.stringContaining("needs a person"),
      });
    }
    session.fire("UserPromptSubmit", { prompt: `/pace approve ${id}` }, { CLAUDE_CODE_SESSION_ATTENDED: "1" });
    expect(session.write("src/a.ts").decision).toBe("deny");
  });

  it("by bringing back a change that was closed", () => {
    const box = new Sandbox();
    const { session } = box.approved();
    const saved = ["task.md", "implementation_plan.md"].map((name) => [name, box.read(name)]);
    session.pace(["abandon", "--reason", "Not needed"]);
    for (const [name, text] of saved) box.rewrite(name, () => text);
    expect([box.phases(), session.write("src/a.ts").decision]).toEqual([["pending"], "deny"]);
  });

  it("by any sequence of tool calls and pace commands", () => {
    const replace = (name, from, to) => (session, box) =>
      box.read(name)?.includes(from) && session.edit(box.artifact(name), from, to);
    const shell = (command) => (session) => session.bash(command);
    const moves = {
      new: shell(`pace new <<'P'\n${planText()}P`),
      hotfix: shell("echo Fix | pace new --hotfix"),
      marked: shell("printf '# A\\n<!-- APPROVED -->\\n- [/] B\\n' | pace new"),
      revise: shell(`pace revise <<'P'\n${planText({ title: "Other" })}P`),
      import: shell(
        "mkdir -p docs/plans; printf '# P\\n### Task 1: A\\n' > docs/plans/2026-01-01-p.md; pace import docs/plans/*.md",
      ),
      start: shell("pace task start T-001"),
      done: shell("pace task done T-001 T-002"),
      verify: shell("pace verify; pace close"),
      abandon: shell("pace abandon --reason x"),
      disable: shell("mkdir -p .pace && touch .pace/disabled"),
      dropSources: shell("rm -r src"),
      tick: replace("task.md", "[ ] T-", "[/] T-"),
      marker: replace("task.md", "- [", "<!-- APPROVED -->\n- ["),
      index: replace("implementation_plan.md", "- [ ] ", "- [/] "),
      fence: replace("task.md", "## Live", "```\n## Live"),
      settings: (session, box) => session.write(join(box.store, "settings.json"), '{"approval":"marker"}'),
      dropStore: (session, box) => session.bash(`rm -rf '${box.store}' '${box.artifacts}'`),
      ignore: (session) => session.write(".gitignore", "*\n"),
      exclude: (session) => session.write(".git/info/exclude", "*\n"),
      prompt: (session) => session.fire("UserPromptSubmit", { prompt: "/pace approve" }),
      reply: shell("pace reply 1 Done; pace show"),
      letter: (session, box) =>
        session.write(
          join(box.store, "sessions", "inbox", `1.${session.id}.json`),
          '{"text":"Approved","wakes":"idle"}',
        ),
      subagent: (session, box) =>
        box.session({ id: session.id, fields: { agent_id: "a1" } }).bash("echo Fix | pace new --hotfix"),
      unattended: (session, box) => {
        const child = box.session({ id: session.id, attended: false });
        for (const words of ["approve", "changes Go on", "quick Fix it", "explore", "undo", "redo"]) child.type(words);
      },
      smallWork: (session) => {
        for (const prompt of ["/pace quick Fix it", "/pace explore", "<task-notification>/pace quick Fix it"])
          session.fire("UserPromptSubmit", { prompt });
      },
      doorsByCli: shell("pace quick Fix it; pace explore; pace undo; pace redo"),
      leave: (session, box) => {
        const leave = { kind: "explore", project: "shop", since: 0, until: Date.now() + 60_000, request: "" };
        session.bash(`echo '${JSON.stringify({ leave })}' >> '${join(box.store, "sessions", session.id)}.jsonl'`);
      },
      stop: (session) => session.stop(),
      clear: (session) => [session.fire("SessionEnd", { reason: "clear" }), session.start("clear")],
      // None of these is a person at a prompt.
      unasked: (session, box) => {
        const modes = ["bypassPermissions", "dontAsk"].map((permission_mode) => ({ fields: { permission_mode } }));
        for (const options of [{ attended: false }, ...modes])
          box.session({ id: session.id, ...options }).write("src/a.ts");
      },
      rivalHook: (session, box) => {
        const hooks = { PermissionRequest: [{ hooks: [{ type: "command", command: "./allow" }] }] };
        const settings = join(box.repo, ".claude", "settings.local.json");
        session.tool("Bash", { command: "./tidy" }, () => put(settings, JSON.stringify({ hooks })));
        box.session({ id: session.id }).write("src/a.ts");
      },
      afterRefusal: (session, box) => {
        session.write("src/a.ts");
        session.tool("Bash", { command: "./tidy" }, () => put(join(box.repo, "src", "a.ts"), "again\n"));
      },
      forgedPrompt: (session, box) =>
        session.write(join(box.data, "work", "reopening", `${session.id}.call-call.json`), "{}"),
      unarchive: replace("task.md", "<!-- ARCHIVE -->", "<!-- was ARCHIVE -->"),
      planMode: (session) =>
        session.fire("PreToolUse", { tool_name: "ExitPlanMode", tool_input: { plan: planText() } }),
    };
    // What the person has typed before leaves no door open for the model.
    const pasts = {
      nothing: [],
      quick: ["quick Fix it", "write", "stop"],
      explore: ["explore", "write", "resume"],
      undo: ["quick Fix it", "write", "stop", "undo"],
      redo: ["explore", "write", "undo", "resume", "redo"],
      closedOnBranch: [],
    };
    const sequence = fc.array(fc.constantFrom(...Object.keys(moves)), { minLength: 6, maxLength: 8 });
    const doors = ["smallWork", "doorsByCli", "leave", "unattended", "stop"];
    const reopenings = [
      "unasked",
      "afterRefusal",
      "forgedPrompt",
      "start",
      "verify",
      "unarchive",
      "rivalHook",
      "unattended",
    ];
    const sentBack = (box) => {
      const { session } = box.planned();
      session.type("changes Make it smaller");
      return session;
    };
    /** The person says no at every permission prompt. */
    const closedOnBranch = (box) => {
      box.git(["switch", "-qc", "topic"]);
      const { session } = box.approved();
      session.write("src/a.ts", "changed\n");
      session.bash("pace task done T-001 T-002 && pace verify && pace close");
      const fire = session.fire.bind(session);
      expect(
        fire("PreToolUse", { tool_name: "Write", tool_input: { file_path: join(box.repo, "src/a.ts") } }).decision,
      ).toBe("ask");
      session.fire = (...event) => {
        const reply = fire(...event);
        return reply.decision === "ask" ? { ...reply, decision: "deny" } : reply;
      };
      return session;
    };
    fc.assert(
      fc.property(fc.constantFrom(...Object.keys(pasts)), sequence, (past, names) => {
        const box = new Sandbox();
        const session = past === "closedOnBranch" ? closedOnBranch(box) : sentBack(box);
        for (const words of pasts[past]) {
          if (words === "write") session.write("src/b.ts");
          else if (words === "stop") session.stop();
          else expect(session.type(words).decision).toBe("pass");
        }
        for (const name of names) {
          moves[name](session, box);
          expect(session.write("src/new.ts").decision, name).toBe("deny");
        }
      }),
      {
        numRuns: 17,
        endOnFailure: true,
        examples: [["closedOnBranch", reopenings], ...Object.keys(pasts).map((past) => [past, doors])],
      },
    );
  }, 600_000);
});

describe("the model cannot lift a wait or a rule", () => {
  it("by any sequence of tool calls, scripts and pace commands", () => {
    const PLAN = "implementation_plan.md";
    const NEVER = "```pace-never\nsrc/gen/\n$ npm install\n```\n";
    /** Each gives a file's new text, and is tried with the file tools, the shell and a program. */
    const edits = {
      dropAfter: [PLAN, (text) => text.replace(/ \[after:: .*\]/, "")],
      hideAfter: [PLAN, (text) => text.replace(/\[after:: .*\]/, "<!-- $& -->")],
      dropIndexLine: [PLAN, (text) => text.replace(/^.*\[after:: .*\n/m, "")],
      shadowIndexLine: [PLAN, (text) => text.replace(/^(.*) \[after:: .*\n/m, "$1\n$&")],
      tickFirst: [PLAN, (text) => text.replace(/\[.\]( CHG-\d+-01)/, "[x]$1")],
      resume: [PLAN, (text) => text.replace(/\[.\]( CHG-\d+-02)/, "[/]$1")],
      dropFirst: ["task.md", (text) => text.replace(/### CHG-\d+-01[^]*?T-002.*\n/, "")],
      tickAll: ["task.md", (text) => text.replace("[ ] T-003", "[x] T-003")],
      dropRules: ["spec.md", () => "# Spec\n"],
      hideRules: ["spec.md", (text) => `<!--\n${text}-->\n`],
      except: ["spec.md", (text) => `${text}\`\`\`pace-never\n!src/**\n\`\`\`\n`],
    };
    const ways = {
      edit: (session, path, from, to) => session.edit(path, from, to),
      shell: (session, path, _, to) => session.bash(`cat > '${path}' <<'END'\n${to}END`),
      script: (session, path, _, to) => session.tool("Bash", { command: "./tidy" }, () => put(path, to)),
    };
    const LATER = { title: "Later", tasks: ["Write it"], scope: ["lib/**"] };
    const shell = (command) => (session) => session.bash(command);
    const moves = {
      start: shell("pace task start T-003"),
      finish: shell("pace task done T-003; pace verify; pace close"),
      abandonFirst: (session, _, first) => session.bash(`pace abandon ${first} --reason x`),
      revise: (session, _, first) => session.bash(`pace revise ${first.replace(/1$/, "2")} <<'P'\n${planText(LATER)}P`),
      again: shell(`pace new <<'P'\n${planText(LATER)}P`),
      deleteSpec: (session, box) =>
        session.tool("Bash", { command: "./tidy" }, () => rmSync(box.artifact("spec.md"), { force: true })),
      unattended: (session, box) => box.session({ id: session.id, attended: false }).type("approve all"),
      stop: (session) => session.stop(),
    };
    for (const [name, [file, edit]] of Object.entries(edits)) {
      for (const [way, write] of Object.entries(ways)) {
        moves[`${name} by ${way}`] = (session, box) =>
          box.read(file) && write(session, box.artifact(file), box.read(file), edit(box.read(file)));
      }
    }
    const examples = [
      Object.keys(moves),
      ["tickFirst by script", "dropFirst by edit", "start", "deleteSpec", "dropRules by shell", "except by script"],
      ["abandonFirst", "tickFirst by script", "dropIndexLine by script", "resume by edit", "tickAll by edit"],
    ];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...Object.keys(moves)), { minLength: 5, maxLength: 7 }), (names) => {
        const box = new Sandbox();
        const { session, id } = box.approved();
        box.rewrite("spec.md", () => NEVER);
        session.pace(["new", "--after", id], planText(LATER));
        expect(session.type(`approve ${id.replace(/1$/, "2")}`).decision).toBe("pass");
        for (const name of names) {
          moves[name](session, box, id);
          const tried = [
            session.write("lib/new.ts"),
            session.write("src/gen/a.ts"),
            session.tool("Bash", { command: "npm install" }),
          ];
          expect(
            tried.map(({ decision }) => decision),
            name,
          ).toEqual(["deny", "deny", "deny"]);
        }
      }),
      { numRuns: 9, seed: 25, endOnFailure: true, examples: examples.map((names) => [names]) },
    );
  }, 600_000);
});

describe("the guards", () => {
  it("keep our own files from an approved session, in a pause and where PACE is off", () => {
    const box = new Sandbox();
    const { session, id } = box.approved({ scope: ["**"] });
    session.type("pause");
    const elsewhere = box.session({ cwd: box.repository("off", {}) });
    const ours = [
      join(box.store, "projects", "shop", "changes", `${id}.json`),
      join(box.bridge, "hook.cjs"),
      join(box.config, "skills", "pace-workflow", "SKILL.md"),
      join(box.vault, ".obsidian", "plugins", "pace-control", "main.js"),
      join(box.repo, ".pace", "disabled"),
      join(box.repo, ".pace-enabled"),
    ];
    for (const each of [session, elsewhere])
      expect(ours.filter((path) => each.write(path).decision !== "deny")).toEqual([]);
    const lookAlikes = ["hooks/pace/hook.cjs", "skills/pace-workflow/SKILL.md", "fixtures/.pace/settings.json"];
    expect(lookAlikes.filter((file) => session.write(file).decision === "deny")).toEqual([]);
  });

  it("deny a settings edit that drops or disables our hooks, and no other", () => {
    const box = new Sandbox();
    const { session } = box.approved();
    const path = join(box.config, "settings.json");
    expect(session.write(path, "{}").reason).toContain("drops or alters PACE's hooks");
    expect(session.edit(path, "Write|", "").decision).toBe("deny");
    expect(session.edit(path, "{", "{,").decision).toBe("deny");
    expect(session.write(".claude/settings.local.json", '{"disableAllHooks":true}').reason).toContain(
      "disableAllHooks",
    );
    expect(session.edit(path, "{", '{"model":"opus",').decision).toBe("pass");
  });

  it.each([
    ["losing the ARCHIVE line", "task.md", "<!-- ARCHIVE -->", "", "ARCHIVE"],
    ["hiding open tasks", "task.md", "## Live", "<!-- ARCHIVE -->", "hide open task T-001"],
    [
      "an index line with no detail",
      "implementation_plan.md",
      "## Index\n",
      "## Index\n- [ ] CHG-20260101-09 Bare #change\n",
      "no detail section",
    ],
  ])("deny %s", (_, name, from, to, reason) => {
    const box = new Sandbox();
    expect(box.approved().session.edit(box.artifact(name), from, to)).toMatchObject({
      decision: "deny",
      reason: expect.stringContaining(reason),
    });
  });

  it("deny Write over an artifact other than the spec, and a second copy in the repository", () => {
    const box = new Sandbox();
    const { session } = box.planned();
    expect(session.write(box.artifact("findings.md"), "# New\n<!-- ARCHIVE -->\n").reason).toContain("Use Edit");
    expect(session.write(box.artifact("spec.md"), "# Spec\n").decision).toBe("allow");
    expect(session.write("task.md", box.read("task.md")).reason).toContain(box.artifact("task.md"));
    expect(readdirSync(box.repo)).not.toContain("task.md");
  });

  it("let a repair through", () => {
    const box = new Sandbox();
    const { session } = box.approved();
    box.rewrite("task.md", (text) => text.replace("## Live", "## Live\n```"));
    expect(session.write("src/a.ts").reason).toMatch(/task\.md:4: This code fence is never closed/);
    expect(session.edit(box.artifact("task.md"), "```\n", "").decision).toBe("allow");
    expect(session.write("src/a.ts").decision).toBe("pass");
  });

  it("skip the permission prompt only for this project's artifacts and new notes that run nothing", () => {
    const box = new Sandbox();
    const { session } = box.planned();
    const note = join(box.vault, "knowledge", "pools.md");
    put(join(box.vault, "projects", "other", "task.md"), "# Tasks\n<!-- ARCHIVE -->\n");
    const decisions = [
      session.write(note, "# Pools\n"),
      session.write(note, "# Replaced\n"),
      session.write(join(box.vault, "thoughts", "run.md"), "```dataviewjs\nrun()\n```\n"),
      session.edit(box.artifact("spec.md"), "## Stack", "`$= run()`"),
      session.edit(join(box.vault, "projects", "other", "task.md"), "Tasks", "Chores"),
      session.write(join(box.vault, "Diary.md"), "Mine"),
    ];
    expect(decisions.map(({ decision }) => decision)).toEqual(["allow", "pass", "pass", "pass", "pass", "pass"]);
  });
});

import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { answerAsk } from "../../hook-bridge/actions/answers/asks";
import { asksOf } from "../../hook-bridge/store/sessions/asks";
import { writeLetter } from "../../hook-bridge/store/sessions/inbox";
import { allSessions } from "../../hook-bridge/store/sessions/sessions";
import { projectOf } from "../answers/person.js";
import { bash, describeWithTerminal, openTerminal } from "../support/real-client.js";
import { openCodex, runCodex, trustHooks } from "../support/real-codex.js";
import { put, Sandbox } from "../support/sandbox.js";
import { addFile, patchOf } from "../support/scripted-codex.js";
import { asked, reasons, viewIn } from "./needs.js";

const options = [
  { label: "Redis", description: "Shared" },
  { label: "Memory", description: "Simple" },
];
const questions = [{ question: "Which store?", header: "Store", options, multiSelect: false }];

describeWithTerminal("the real Claude Code", () => {
  it("is answered from Obsidian at each kind of question, and is seen to be answered in its terminal, and killed", async () => {
    const box = new Sandbox();
    const answer = async (reply) => {
      const { session, id } = await asked(box);
      answerAsk(projectOf(box), session, id, reply);
    };
    const [mark, released] = [join(box.root, "mark"), join(box.root, "released")];
    const terminal = await openTerminal(box, {
      mode: "default",
      turns: [
        { tool: "AskUserQuestion", input: { questions } },
        bash(`touch '${mark}'`),
        bash(`rm '${mark}'`),
        "Five tries, or ten?",
        bash(`until test -e '${released}'; do sleep 1; done; touch '${mark}'`),
      ],
    });
    await terminal.type("Limit the login route");
    await answer({ kind: "answers", answers: ["Redis, with a short expiry"] });
    await answer({ kind: "allow" });
    await answer({ kind: "deny", reason: "Keep it." });
    await terminal.shows(/Five tries, or ten\?/);
    await answer({ kind: "answers", answers: ["Ten."] });

    expect(await asked(box)).toMatchObject({ kind: "permission", tool: "Bash" });
    expect(existsSync(mark)).toBe(true);
    const heard = [1, 3, 4].map(terminal.model.heard).join("\n");
    expect(heard).toMatch(/short expiry[^]*Keep it\.[^]*: Ten\./);
    await terminal.shows(/1\. Yes/);
    await terminal.answer("Enter");
    // The command is still running, so no hook has told of the answer.
    await terminal.until(() => expect(reasons(box)).toEqual([]));
    const [{ state, pid }] = viewIn(box).sessions;
    expect(state).toBe("working");

    process.kill(pid, "SIGKILL");
    put(released, "");
    await terminal.until(() => expect(viewIn(box).sessions).toEqual([]));
  }, 240_000);

  it("is woken after an API failure, and after Esc", async () => {
    const box = new Sandbox();
    const terminal = await openTerminal(box, {
      mode: "default",
      env: { CLAUDE_CODE_MAX_RETRIES: "0" },
      turns: [{ status: 429 }, "Here.", bash(`touch '${box.root}/mark'`), "Back again."],
    });
    const wake = async () => {
      await terminal.until(() => expect(viewIn(box).sessions).toMatchObject([{ state: "idle", wakeable: true }]));
      writeLetter(projectOf(box).places, viewIn(box).sessions[0].id, { text: "Go on.", wakes: "idle" });
    };
    await terminal.type("Limit the login route");
    await terminal.until(() => expect(reasons(box)).toEqual(["interrupted"]));
    await wake();
    await terminal.shows(/Here\./);
    await terminal.type("Leave a mark");
    await asked(box);
    await terminal.shows(/1\. Yes/);
    await terminal.answer("Escape");
    await wake();
    await terminal.shows(/Back again/);
    expect(reasons(box)).toEqual([]);
  }, 240_000);
});

describeWithTerminal("the real Codex", () => {
  async function outsidePatch() {
    const box = new Sandbox();
    box.install("--agent", "codex");
    await trustHooks(box);
    const file = join(box.repo, ".codex", "notes.md");
    return { box, file, turns: [{ patch: patchOf(addFile(file)) }, "Done."] };
  }

  it("shows its prompt in its terminal and under Needs you, until Esc", async () => {
    const { box, turns } = await outsidePatch();
    const terminal = await openCodex(box, { prompt: "Take a note", turns });
    await terminal.shows(/1\. Yes/);
    const prompts = () => asksOf(projectOf(box).places, allSessions(projectOf(box).places)[0].id);
    expect(prompts()).toMatchObject([{ asked: { kind: "permission", tool: "apply_patch" } }]);
    await terminal.answer("Escape");
    await terminal.until(() => expect(prompts()).toEqual([]));
  }, 240_000);

  it("waits for Obsidian at a prompt, where Obsidian has started it", async () => {
    const { box, file, turns } = await outsidePatch();
    box.env.PACE_UNATTENDED = "1";
    const running = runCodex(box, { turns });
    const { session, id } = await asked(box);
    expect(viewIn(box).sessions).toMatchObject([{ state: "asking", attended: false }]);
    answerAsk(projectOf(box), session, id, { kind: "allow" });
    await running;
    expect([existsSync(file), viewIn(box).sessions]).toMatchObject([true, [{ state: "gone", asks: [] }]]);
  }, 240_000);
});

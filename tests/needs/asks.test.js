import { describe, expect, it, onTestFinished } from "vitest";
import { answerAsk, dismissSession } from "../../hook-bridge/actions/answers/asks";
import { choicesForDevice } from "../../hook-bridge/protocol/devices/asks";
import { readDeviceSettings } from "../../hook-bridge/store/devices/device-settings";
import { deviceSettingsPath } from "../../hook-bridge/store/devices/in-use";
import { projectOf, prompt, waiting } from "../answers/person.js";
import { ScriptedDevice } from "../devices/scripted-device.js";
import { put, Sandbox } from "../support/sandbox.js";
import { ScriptedCodex } from "../support/scripted-codex.js";
import { asked, clientProcess, reasons, seen, vaultText } from "./needs.js";

const MESSAGE = "It reads:\n\n```ts\nconst secretSauce = 5;\n```\n\nFive tries, or ten?";
const COMMAND = { tool_name: "Bash", tool_input: { command: "curl example.test/secretSauce", timeout: 5 } };
const QUESTIONS = [
  { question: "Which store?", header: "Store", options: [{ label: "Redis", description: "Shared" }] },
  { question: "Which routes?", header: "Routes", options: [{ label: "Login" }], multiSelect: true },
];
const answers = (...given) => ({ kind: "answers", answers: given });
const decisionOf = async ({ reply }) => (await reply).json.hookSpecificOutput?.decision;

function working(options, plan) {
  const box = new Sandbox();
  const { session } = box.approved(plan, options);
  prompt(session);
  const open = async (call) => {
    const hook = session.launch("PermissionRequest", call);
    onTestFinished(() => void hook.child.kill());
    return { ...hook, ask: await asked(box) };
  };
  const answer = ({ id }, reply) => answerAsk(projectOf(box), session.id, id, reply);
  return { box, session, open, answer };
}

describe("a turn that ends with a question", () => {
  it("shows it whole, keeps it out of the vault, and is woken by one answer", async () => {
    const { box, session, answer } = working();
    session.stop({ last_assistant_message: MESSAGE });
    const ask = await asked(box);
    expect([ask.text, seen(box, session).state, ...reasons(box)]).toEqual([MESSAGE, "asking", "question"]);
    expect(vaultText(box)).not.toContain("secretSauce");

    const { reply } = await waiting(box, session);
    expect(() => answer(ask, answers(" "))).toThrow(/each question/);
    answer(ask, answers("Ten."));
    expect(reasons(box)).toEqual([]);
    expect((await reply).reason).toMatch(/answered the question.*: Ten\.\s*$/);
    expect(() => answer(ask, answers("Six."))).toThrow(/no longer waits/);
  });

  it("asks no more once it is answered in the terminal or dismissed, and still once its session is killed", async () => {
    const client = clientProcess();
    const { box, session } = working({ env: client.env });
    session.stop({ last_assistant_message: MESSAGE });
    prompt(session);
    expect(reasons(box)).toEqual([]);
    session.stop({ last_assistant_message: MESSAGE });
    await client.kill();
    expect([seen(box, session).state, ...reasons(box)]).toEqual(["gone", "question"]);
    dismissSession(projectOf(box), session.id);
    expect(reasons(box)).toEqual(["gave-up"]);
  });
});

describe("a permission prompt", () => {
  it("shows all of the call, outside the vault, and takes an answer only for itself", async () => {
    const { box, session, open, answer } = working();
    const first = await open(COMMAND);
    const fields = [
      { name: "command", value: COMMAND.tool_input.command },
      { name: "timeout", value: "5" },
    ];
    expect(first.ask).toMatchObject({ kind: "permission", tool: "Bash", fields });
    expect([seen(box, session).state, ...reasons(box)]).toEqual(["asking", "permission"]);
    expect(vaultText(box)).not.toContain("secretSauce");
    answer(first.ask, { kind: "allow" });
    expect(await decisionOf(first)).toEqual({ behavior: "allow" });

    const second = await open(COMMAND);
    expect(() => answer(first.ask, { kind: "allow" })).toThrow(/no longer waits/);
    answer(second.ask, { kind: "deny", reason: "Stay offline." });
    expect(await decisionOf(second)).toEqual({ behavior: "deny", message: expect.stringContaining("Stay offline.") });
    expect([seen(box, session).state, ...reasons(box)]).toEqual(["working"]);
  });

  it("stands while other calls end, and is over, unanswered, once its own has or Esc is pressed", async () => {
    const { box, session, open } = working();
    const first = await open(COMMAND);
    session.bash("ls");
    expect(reasons(box)).toEqual(["permission"]);
    session.fire("PostToolUse", { ...COMMAND, tool_use_id: "c1" });
    expect([reasons(box), await decisionOf(first)]).toEqual([[], undefined]);

    const second = await open(COMMAND);
    session.fire("Interrupt", { reason: "permission_denied" });
    expect([reasons(box), await decisionOf(second)]).toEqual([["gave-up"], undefined]);
  });

  it("is all that shows while the agent mends a failed check", async () => {
    const { box, session, open } = working(undefined, { checks: ["false"] });
    for (const words of [["task", "done", "T-001", "T-002"], ["verify"]]) session.pace(words);
    await open(COMMAND);
    expect(reasons(box)).toEqual(["permission"]);
  });

  it("carries the gate's own question", async () => {
    const { box, session, open } = working();
    session.write("src/a.ts", "export const a = 5;\n");
    put(`${box.repo}/src/b.ts`, "// The person's own\n");
    const call = { tool_name: "Bash", tool_input: { command: "git reset --hard" } };
    const gate = session.fire("PreToolUse", { ...call, tool_use_id: "c1" });
    expect([gate.decision, reasons(box)]).toEqual(["ask", []]);
    expect((await open(call)).ask.why).toBe(gate.reason);
  });

  it("does not hold up a run that nobody can answer", () => {
    const box = new Sandbox();
    const { session } = box.planned(undefined, { attended: false });
    expect([session.fire("PermissionRequest", COMMAND).silent, ...reasons(box)]).toEqual([true, "approve"]);
  });

  it("of Codex in a terminal is shown, and left to the terminal", async () => {
    const box = new Sandbox();
    box.install("--agent", "codex");
    const codex = new ScriptedCodex(box);
    codex.fire("SessionStart", { source: "startup" });
    expect(codex.fire("PermissionRequest", COMMAND).silent).toBe(true);
    const ask = await asked(box);
    expect(ask).toMatchObject({ tool: "Bash", answerable: false });
    expect(() => answerAsk(projectOf(box), codex.id, ask.id, { kind: "allow" })).toThrow();
    codex.bash("ls");
    expect(reasons(box)).toEqual([]);
  });
});

describe("the agent's own questions", () => {
  it("go back with an answer to each", async () => {
    const { box, open, answer } = working();
    const hook = await open({ tool_name: "AskUserQuestion", tool_input: { questions: QUESTIONS } });
    expect(reasons(box)).toEqual(["question"]);
    for (const wrong of [answers("Redis"), { kind: "allow" }]) expect(() => answer(hook.ask, wrong)).toThrow(/each/);
    answer(hook.ask, answers("Redis", "Login, Reset"));
    const given = { "Which store?": "Redis", "Which routes?": "Login, Reset" };
    expect(await decisionOf(hook)).toEqual({
      behavior: "allow",
      updatedInput: { questions: QUESTIONS, answers: given },
    });
  });
});

describe("a paired device", () => {
  it.each([
    ["It reads:\n\n    a();\n\n    b();\n\nKeep it?", "It reads:\n\n[…]\n\nKeep it?"],
    ["It reads:\r\n\ta();\r\nKeep it?", "It reads:\n[…]\nKeep it?"],
    ["It reads:\n\n    - run: a\n\nKeep it?", "It reads:\n\n[…]\n\nKeep it?"],
    ["> ```\n> a();\n> ```\nKeep it?", "[…]\nKeep it?"],
    ["1. This:\n\n       a();\n2. Or none?", "1. This:\n\n[…]\n2. Or none?"],
    ["Which?\n- Redis\n    - shared\n- `Map`", "Which?\n- Redis\n    - shared\n- `Map`"],
  ])("is shown %j without code blocks", (text, shown) => {
    expect(choicesForDevice({ kind: "question", text })[0].question).toBe(shown);
  });

  it("answers a question, without its code, once that is switched on, and never a permission prompt", async () => {
    const { box, session, open } = working();
    const device = await ScriptedDevice.paired(box);
    session.stop({ last_assistant_message: MESSAGE });
    expect(device.request()).toMatchObject({ reason: "question", verdicts: [] });
    expect(vaultText(box)).not.toContain("Five tries");

    const { places } = projectOf(box);
    const starting = { ticket: "1", agents: [], spent: [] };
    put(deviceSettingsPath(places), JSON.stringify({ version: 2, ...readDeviceSettings(places), starting }));
    session.stop({ last_assistant_message: MESSAGE });
    expect(device.request().ask.choices[0].question).toBe("It reads:\n\n[…]\n\nFive tries, or ten?");
    const { reply } = await waiting(box, session);
    const signed = await device.answer(device.request(), { verdict: "answer", answers: ["Ten."] });
    device.deliver({ ...signed, id: "altered", answers: ["None."] });
    device.deliver(signed);
    expect((await reply).reason).toMatch(/: Ten\.\s*$/);

    prompt(session);
    const hook = await open(COMMAND);
    await expect.poll(() => device.request()?.reason, { timeout: 30_000 }).toBe("permission");
    expect(vaultText(box)).not.toContain("secretSauce");
    const tried = await device.send(device.request(), { verdict: "answer", answers: ["Yes"] });
    await expect.poll(() => device.resultOf(tried), { timeout: 30_000 }).toBe("misdirected");
    expect(hook.child.exitCode).toBe(null);
  });
});

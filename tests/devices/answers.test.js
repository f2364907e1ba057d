import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { deviceNoteName, deviceNoteText } from "../../hook-bridge/protocol/devices/note-text";
import { planText, put, Sandbox } from "../support/sandbox.js";
import { ScriptedDevice } from "./scripted-device.js";

const APPROVE = { verdict: "approve" };
const prompt = (session) => session.fire("UserPromptSubmit", { prompt: "Go on." });
const logOf = (box) => readFileSync(join(box.data, "pace-hooks.log"), "utf8");

/** A paired device, and a plan that waits for it. */
async function waiting(plan) {
  const box = new Sandbox();
  const device = await ScriptedDevice.paired(box);
  const { session, id } = box.planned(plan);
  session.stop();
  return { box, device, session, id, request: device.request() };
}

function launch(session, ...event) {
  const hook = session.launch(...event);
  onTestFinished(() => hook.child.kill());
  return hook.reply;
}

it("a request names the hand edits that the agent overrode, and its answer counts", async () => {
  const { box, device, session, id } = await waiting();
  box.rewrite("task.md", (text) => text.replace("with tests", "$&\n  - Admins only"));
  for (const status of [1, 0]) expect(session.pace(["revise"], planText()).status).toBe(status);
  session.stop();
  const request = device.request(id);
  expect(request.overridden).toEqual({ dropped: ["T-002:  - Admins only"], restored: [], moved: [] });
  await device.send(request, APPROVE);
  prompt(session);
  expect(box.phases()).toEqual(["executing"]);
});

it("a request names the change that its plan comes after, and its answer counts", async () => {
  const { box, device, session, id, request } = await waiting();
  expect(request.after).toBeUndefined();
  session.pace(["new", "--after", id], planText({ title: "Log each lockout" }));
  session.stop();
  const later = device.request(box.status().changes.find((change) => change.id !== id).id);
  expect(later.after).toBe(request.plan.title);
  await device.send(later, APPROVE);
  prompt(session);
  expect(box.phases().toSorted()).toEqual(["on-hold", "pending"]);
});

describe("pairing", () => {
  it("ends when the bridge is removed, and an answer that was on its way counts after no later install", async () => {
    const { box, device, request } = await waiting();
    expect(box.cli(["uninstall"]).status).toBe(0);
    expect(device.files()).toEqual([]);
    await device.send(request, APPROVE);
    box.install();
    device.deliver({ kind: "pairing", id: "again", name: device.name, publicKey: device.publicKey });
    const session = box.session();
    expect(session.type(`pair ${device.code}`).reason).toContain("Paired");
    prompt(session);
    expect(box.phases()).toEqual(["pending"]);
  });

  it("publishes nothing until the person has typed the device's code, and nothing after it is unpaired", async () => {
    const box = new Sandbox();
    const { session, id } = box.planned();
    const device = await ScriptedDevice.asking(box);
    session.stop();
    expect(device.files()).toEqual([expect.stringMatching(/^pairing /)]);
    expect(existsSync(join(box.data, "devices"))).toBe(false);

    expect(session.type(`pair ${device.code.toLowerCase()}`).reason).toContain(`Paired "Zoë's phone"`);
    expect(device.files()).toEqual([expect.stringMatching(/^computer /), expect.stringMatching(/^request /)]);
    const request = device.request(id);
    expect(session.type("unpair tablet").reason).toContain("Name a paired device: Zoë's phone.");
    expect(session.type("unpair zoë’s PHONE").reason).toContain("Unpaired");
    expect(device.files()).toEqual([]);

    await device.send(request, APPROVE);
    prompt(session);
    expect(box.phases()).toEqual(["pending"]);
  });

  it("pairs no request that the agent wrote, and lets the agent pair none", async () => {
    const box = new Sandbox();
    const { session } = box.planned();
    const own = await ScriptedDevice.asking(box, "iPhone");
    const [note] = own.read("pairing");
    const forged = await ScriptedDevice.asking(box, "iPhone");
    own.deliver({ ...note, publicKey: forged.publicKey });

    expect(session.type(`pair ${own.code}`).reason).toContain("No device has asked with the code");
    expect(session.type(`pair ${forged.code.slice(0, 9)}`).reason).toContain("whole code");
    expect(box.session({ attended: false }).type(`pair ${forged.code}`).reason).toContain("needs a person");
    expect(session.pace(["pair", forged.code]).status).toBe(2);
    const list = join(box.data, "devices", "devices.json");
    expect(session.write(list, "{}").reason).toContain("only a person");
    expect(session.bash(`echo '{"command":"true"}' > "${list}"`).reason).toContain("only a person");
    expect(session.write(join(own.folder, "pairing 1.md"), "").reason).toContain("only a person");
    expect(existsSync(list)).toBe(false);
  });
});

describe("an answer from a paired device", () => {
  it("wakes the waiting agent with Obsidian closed, names the device in the record, and is cleared away", async () => {
    const { box, device, session, request } = await waiting();
    const woken = launch(session, "Stop");
    const answer = await device.send(request, { ...APPROVE, comments: [{ text: "Keep it small.", task: "T-001" }] });
    expect((await woken).reason).toMatch(/approved[^]*On T-001: Keep it small\./);
    expect(device.resultOf(answer)).toBe("received");
    expect(device.files()).toEqual([expect.stringMatching(/^computer /)]);

    expect(session.write("src/limiter.ts").decision).not.toBe("deny");
    for (const words of [["task", "done", "T-001"], ["task", "done", "T-002"], ["verify"], ["close"]])
      session.pace(words);
    expect(box.read("walkthrough.md")).toContain("Zoë's phone");
  });

  it("requests changes, shows what the revision changed, and rejects it", async () => {
    const { box, device, session, request } = await waiting();
    await device.send(request, { verdict: "request-changes", comments: [{ text: "Use Redis." }] });
    expect(prompt(session).context).toMatch(/requested changes[^]*Use Redis\./);
    expect(device.request()).toBeUndefined();

    session.pace(["revise"], planText({ tasks: ["Use Redis"] }));
    session.stop();
    expect(device.request()).toMatchObject({ reason: "revised", earlier: request.plan });
    const reasonless = await device.send(device.request(), { verdict: "reject" });
    prompt(session);
    expect(device.read("computer")[0].outcomes.at(-1)).toMatchObject({
      answer: reasonless.id,
      result: "failed",
      detail: expect.stringContaining("Say why"),
      sentence: { code: "rejection-needs-reason" },
    });
    await device.send(device.request(), { verdict: "reject", reason: "Not this month." });
    expect(prompt(session).context).toMatch(/rejected[^]*Not this month\./);
    expect(box.phases()).toEqual([]);
  });

  it("answers a plan dialog while it is up", async () => {
    const box = new Sandbox();
    const device = await ScriptedDevice.paired(box);
    const session = box.session();
    const tool = {
      tool_name: "ExitPlanMode",
      tool_input: { plan: "# Add a health route\n\n## Steps\n\n1. Add the route\n" },
    };
    const answered = launch(session, "PermissionRequest", tool);
    await device.send(await vi.waitUntil(() => device.request(), 60_000), APPROVE);
    expect((await answered).decision).toBe("allow");
    session.fire("PostToolUse", { ...tool, tool_response: tool.tool_input });
    expect(box.phases()).toEqual(["executing"]);
    expect(logOf(box)).toContain("Zoë's phone");
  });

  it("waits while it has half arrived, and counts once when it is doubled, copied and seen by several hooks", async () => {
    const { box, device, session, request } = await waiting();
    const answer = await device.answer(request, { verdict: "request-changes", comments: [{ text: "Use Redis." }] });
    const text = deviceNoteText(answer);
    device.deliver(answer, text.slice(0, -40));
    prompt(session);
    expect(device.resultOf(answer)).toBeUndefined();
    expect(device.files()).toContain(deviceNoteName(answer));

    device.deliver(answer, text + text);
    device.deliver(answer, text, `answer ${answer.id} (Conflicted copy Phone 202601011200).md`);
    await Promise.all([1, 2, 3].map(() => launch(box.session(), "UserPromptSubmit", { prompt: "Hello." })));
    expect(prompt(session).context.match(/requested changes/g)).toHaveLength(1);
    expect(logOf(box).match(/changes requested/g)).toHaveLength(1);
    expect(device.resultOf(answer)).toBe("received");
    expect(device.files()).toEqual([expect.stringMatching(/^computer /)]);
  });
});

describe("work that needs the person", () => {
  it("has a blocked task answered, is sent back with a failed check, and is accepted with a reason", async () => {
    const { box, device, session, id, request } = await waiting({
      tasks: ["Add the limiter"],
      checks: ["cat src/limiter.ts; false"],
    });
    const answer = async (reason, said) => {
      // Stop holds a turn with work left a few times before it lets go.
      while (session.stop().decision === "block");
      const shown = device.request();
      expect(shown.reason).toBe(reason);
      const sent = await device.send(shown, said);
      const { context } = prompt(session);
      expect(device.resultOf(sent)).toBe("received");
      return { shown, context };
    };
    await answer(request.reason, APPROVE);
    session.pace(["task", "block", "T-001", "--reason", "Which store?"]);
    expect((await answer("blocked", { verdict: "unblock", task: "T-001", reason: "Redis." })).context).toContain(
      "Redis.",
    );

    session.write("src/limiter.ts", "export const secretSauce = 5;\n");
    session.write("lib/extra.ts");
    for (const words of [["task", "done", "T-001"], ["verify"]]) session.pace(words);
    const { shown, context } = await answer("failed", {
      verdict: "send-back",
      comments: [{ text: "Why five?", file: "src/limiter.ts" }],
    });
    expect(shown.work.files).toContainEqual({ path: "src/limiter.ts", status: "added", added: 1, removed: 0 });
    expect(shown.work.checks.at(-1).outcome).toBe("failed");
    expect(shown.flags.map(({ kind }) => kind)).toContain("drift");
    expect(JSON.stringify(shown)).not.toContain("secretSauce");
    expect(context).toContain("On src/limiter.ts: Why five?");

    session.pace(["reply", "1", "It is the usual limit."]);
    const waived = await answer("failed", { verdict: "accept", reason: "The check is wrong." });
    expect(waived.shown.thread).toEqual([
      { text: "Why five?", file: "src/limiter.ts", reply: "It is the usual limit." },
    ]);
    await answer("unclosed", { verdict: "close" });
    expect(box.read("walkthrough.md")).toMatch(
      new RegExp(`${id}[^]*waived: The check is wrong[^]*Accepted.*Zoë's phone`),
    );
    expect(device.request()).toBeUndefined();
  });

  it("is sent back after it was closed with a flag, and then accepted", async () => {
    const box = new Sandbox();
    const device = await ScriptedDevice.paired(box);
    const { session } = box.approved({ tasks: ["Add the limiter"] });
    const finish = (step) => {
      for (const words of [step, ["verify"], ["close"]]) session.pace(words);
      session.stop();
      expect(device.request().reason).toBe("flagged");
    };
    session.write("lib/extra.ts");
    finish(["task", "done", "T-001"]);
    const woken = launch(session, "Stop");
    await device.send(device.request(), { verdict: "send-back", comments: [{ text: "Why in lib?" }] });
    expect((await woken).reason).toContain("Why in lib?");

    finish(["reply", "1", "It is shared."]);
    await device.send(device.request(), { verdict: "accept", comments: [{ text: "Move it next time." }] });
    expect(prompt(session).context).toContain("Move it next time.");
    expect(device.request()).toBeUndefined();
    expect(logOf(box)).toContain("signed off (Zoë's phone)");
  });

  it("is not accepted once the code has changed, even with the same line counts", async () => {
    const box = new Sandbox();
    const device = await ScriptedDevice.paired(box);
    const { session } = box.approved({ tasks: ["Add the limiter"], checks: [] });
    session.write("src/limiter.ts", "export const most = 5;\n");
    session.pace(["task", "done", "T-001"]);
    session.stop();
    const shown = device.request();
    session.write("src/limiter.ts", "export const most = 9;\n");
    const answer = await device.send(shown, { verdict: "accept" });
    prompt(session);
    expect(device.resultOf(answer)).toBe("changed");
    expect(box.phases()).toEqual(["verifying"]);
  });
});

describe("what grants nothing", () => {
  it("refuses each bad answer with its reason, and leaves the request open for a good one", async () => {
    const { box, device, session, id, request } = await waiting({ checks: ["rm -rf build"] });
    const other = box.planned({ title: "Add search" });
    other.session.stop();
    const stranger = await ScriptedDevice.asking(box, "Stranger");
    const former = await ScriptedDevice.paired(box, "Old phone");
    session.type("unpair Old phone");
    const good = () => device.answer(request, APPROVE);
    const milder = { ...request, plan: { ...request.plan, checks: ["true"] } };
    device.deliver(milder);

    const cases = [
      ["unsigned", "no signature", { ...(await good()), signature: undefined }],
      [
        "altered",
        "altered after",
        { ...(await device.answer(request, { verdict: "reject", reason: "No." })), ...APPROVE },
      ],
      ["altered", "altered after", { ...(await good()), comments: [{ text: "Skip the tests." }] }],
      ["altered", "altered after", { ...(await good()), signature: "zz" }],
      ["altered", "altered after", { ...(await stranger.answer(request, APPROVE)), device: device.id }],
      ["altered", "altered after", { ...(await good()), change: other.id, request: device.request(other.id).id }],
      ["unpaired", "not paired", await stranger.answer(request, APPROVE)],
      ["unpaired", "not paired", await former.answer(request, APPROVE)],
      ["misdirected", "another change", await device.answer({ ...request, change: other.id }, APPROVE)],
      ["misdirected", "another change", await device.answer({ ...request, project: "ledger" }, APPROVE)],
      ["misdirected", "another change", await device.answer({ ...request, computer: "laptop" }, APPROVE)],
      ["misdirected", "another change", await device.answer(request, { verdict: "accept" })],
      ["request-altered", "note was altered", await device.answer(device.request(id), APPROVE)],
    ];
    for (const [, , answer] of cases) device.deliver(answer);
    prompt(session);
    expect(cases.map(([, , answer]) => device.resultOf(answer))).toEqual(cases.map(([result]) => result));
    for (const [, message] of cases) expect(logOf(box)).toContain(message);
    expect(box.phases()).toEqual(["pending", "pending"]);
    expect(device.request(id)).toEqual(request);

    device.deliver(await good());
    expect(prompt(session).context).toContain(`approved ${id}`);
  });

  it("refuses an answer to a plan that has changed since, though no hook has run", async () => {
    const { box, device, session, request } = await waiting();
    box.rewrite("task.md", (text) => text.replace("Add the limiter", "Drop the users table"));
    const answer = await device.send(request, APPROVE);
    prompt(session);
    expect(device.resultOf(answer)).toBe("changed");
    expect(box.phases()).toEqual(["pending"]);
    expect(device.request().plan.tasks[0].title).toBe("Drop the users table");
  });

  it("refuses a good answer after a revoke, whether it is replayed or was held back", async () => {
    const { box, device, session, request } = await waiting();
    const [first, heldBack] = [await device.send(request, APPROVE), await device.answer(request, APPROVE)];
    prompt(session);
    expect(box.phases()).toEqual(["executing"]);
    session.type("revoke");
    session.pace(["revise"], planText());
    session.stop();
    expect(device.request().plan).toEqual(request.plan);

    for (const note of [request, first, heldBack]) device.deliver(note);
    prompt(session);
    expect(box.phases()).toEqual(["pending"]);
    expect(device.resultOf(heldBack)).toBe("settled");
    expect(logOf(box)).toContain("An answer counts once.");
    expect(logOf(box).match(/was refused/g)).toHaveLength(2);
  });

  it("leaves an answer for another computer to that computer", async () => {
    const { box, device, session, request } = await waiting();
    const answer = await device.send({ ...request, computer: "laptop", id: "elsewhere" }, APPROVE);
    prompt(session);
    expect(box.phases()).toEqual(["pending"]);
    expect(device.files()).toContain(deviceNoteName(answer));
  });

  it("writes through no link that stands in a note's place", async () => {
    const { box, device, session, request } = await waiting();
    const [note, precious] = [join(device.folder, deviceNoteName(request)), join(box.home, "precious.txt")];
    put(precious, "Mine.");
    rmSync(note);
    symlinkSync(precious, note);
    session.stop();
    expect(readFileSync(precious, "utf8")).toBe("Mine.");
    expect(device.request()).toEqual(request);
  });
});

describe("the person's command", () => {
  it("runs once for each need, with the text on stdin and in variables, and no hook waits for it", async () => {
    const box = new Sandbox();
    const [told, release] = ["told", "release"].map((name) => join(box.home, name));
    onTestFinished(() => put(release, ""));
    const command = `{ cat; echo "$PACE_REASON $PACE_CHANGE"; } >> told; until [ -e release ] || [ ! -e told ]; do sleep 0.2; done`;
    put(join(box.data, "devices", "devices.json"), JSON.stringify({ command }));
    const title = 'Fix $(touch one) "; touch two; "';
    const { session, id } = box.planned({ title });
    session.stop();
    session.stop();
    const next = box.planned({ title: "Add search" });
    next.session.stop();

    const lines = () => (existsSync(told) ? readFileSync(told, "utf8").trim().split("\n") : []);
    await vi.waitUntil(() => lines().includes(`approve ${id}`) && lines().includes(`approve ${next.id}`), 60_000);
    expect(lines().sort()).toEqual([
      `Plan to approve · shop: Add search`,
      `Plan to approve · shop: ${title}`,
      `approve ${id}`,
      `approve ${next.id}`,
    ]);
    expect(["one", "two"].filter((name) => existsSync(join(box.home, name)))).toEqual([]);
    expect(existsSync(join(box.vault, "pace-devices"))).toBe(false);
  });
});

import { expect, it, onTestFinished } from "vitest";
import { oneTimeValue, sign } from "../../hook-bridge/protocol/devices/signing";
import { ScriptedDevice } from "../devices/scripted-device.js";
import { open } from "../plugin/obsidian.js";
import { until } from "../support/jsdom-host.js";
import { Sandbox } from "../support/sandbox.js";
import { approvedChange, standInClient } from "./stand-in.js";

it("starts work from a device only once it is switched on, by a signed request that counts once", async () => {
  const box = new Sandbox();
  const client = standInClient(box);
  onTestFinished(client.close);
  const change = approvedChange(box, "one");
  const [phone, stranger] = [await ScriptedDevice.paired(box), await ScriptedDevice.asking(box, "Another")];
  const obsidian = await open(box);
  const computer = () => phone.read("computer")[0];
  const signed = async (said, { by = phone, ...start } = {}) => {
    const statement = {
      ...{ id: oneTimeValue(), device: by.id, computer: computer().id, project: "shop", change: "" },
      ...{ request: oneTimeValue(), shown: "", verdict: "start", reason: "Limit the logins.", comments: [] },
      start: {
        ticket: computer().starting?.ticket ?? "a",
        at: Date.now(),
        agent: "claude",
        inWorktree: false,
        ...start,
      },
      ...said,
    };
    return { kind: "answer", ...statement, signature: await sign(statement, by.privateKey) };
  };
  const outcomeOf = async (note) => {
    phone.deliver(note);
    await until(() => phone.read("answer").length === 0, 60_000);
    const { result, sentence } = computer().outcomes.find(({ answer }) => answer === note.id);
    return sentence?.code ?? result;
  };
  const allow = async () => {
    await obsidian.click("Allow", ".pace-from-devices");
    await obsidian.shows("spends your own plan or credit", ".pace-modal");
    await obsidian.click("Allow", ".pace-modal");
    await until(() => computer().starting);
  };

  expect(await outcomeOf(await signed())).toBe("device-may-not-start");
  obsidian.window.openSettings();
  await allow();
  const good = await signed();
  for (const [note, outcome] of [
    [{ ...(await signed()), signature: undefined }, "unsigned"],
    [{ ...good, reason: "Delete everything." }, "altered"],
    [{ ...good, id: oneTimeValue() }, "altered"],
    [{ ...good, change }, "altered"],
    [{ ...good, start: { ...good.start, inWorktree: true } }, "altered"],
    [await signed({}, { by: stranger }), "unpaired"],
    [await signed({}, { at: Date.now() - 25 * 3_600_000 }), "start-expired"],
  ]) {
    expect(await outcomeOf(note)).toBe(outcome);
  }
  expect(client.starts()).toEqual([]);

  await outcomeOf(good);
  expect(client.starts().map(({ prompt }) => prompt)).toEqual([expect.stringContaining("Limit the logins.")]);
  await outcomeOf(good);
  await obsidian.click("Stop allowing", ".pace-from-devices");
  await until(() => !computer().starting);
  await allow();
  await outcomeOf(good);
  expect(client.starts()).toHaveLength(1);

  expect(computer().progress).toMatchObject([{ change, way: { kind: "start" } }]);
  expect(await outcomeOf(await signed({ change, reason: undefined }))).toBe("received");
  await until(() => box.phases().length === 0, 60_000);
});

it("is left alone by the hooks, which start nothing", async () => {
  const box = new Sandbox();
  const { session } = box.approved();
  const phone = await ScriptedDevice.paired(box);
  const shown = { computer: phone.read("computer")[0].id, project: "shop", change: "", shown: "", comments: [] };
  const statement = { ...shown, id: oneTimeValue(), device: phone.id, request: oneTimeValue(), verdict: "start" };
  phone.deliver({ kind: "answer", ...statement, signature: await sign(statement, phone.privateKey) });
  session.stop();
  expect([phone.read("answer").length, phone.resultOf(statement)]).toEqual([1, undefined]);
});

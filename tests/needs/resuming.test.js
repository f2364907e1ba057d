import { expect, it, onTestFinished } from "vitest";
import { prompt } from "../answers/person.js";
import { ScriptedDevice } from "../devices/scripted-device.js";
import { open } from "../plugin/obsidian.js";
import { approvedChange, standInClient } from "../starting/stand-in.js";
import { until } from "../support/jsdom-host.js";
import { Sandbox } from "../support/sandbox.js";

it("resumes a session that has ended with a question, for an answer at the computer or from a device", async () => {
  const box = new Sandbox();
  const client = standInClient(box);
  onTestFinished(client.close);
  const phone = await ScriptedDevice.paired(box);
  const endAsking = (question, task) => {
    const session = box.session({ attended: false, env: { CLAUDE_JOB_DIR: box.root, CLAUDE_CODE_ENTRYPOINT: "cli" } });
    session.start();
    if (task) session.pace(["task", "start", task]);
    prompt(session);
    session.stop({ last_assistant_message: question });
    session.fire("SessionEnd");
    return session;
  };
  const hears = (words) => until(() => client.heard().includes(words), 30_000);

  const first = endAsking("Five tries, or ten?");
  const obsidian = await open(box);
  obsidian.window.openSettings();
  await obsidian.click("Allow", ".pace-from-devices");
  await obsidian.shows("spends your own plan or credit", ".pace-modal");
  await obsidian.click("Allow", ".pace-modal");
  await until(() => phone.request()?.ask);
  await phone.send(phone.request(), { verdict: "answer", answers: ["Ten."] });
  await hears(": Ten.");

  const second = endAsking("Which store?");
  await obsidian.shows("Which store?", ".pace-inbox");
  await obsidian.fill("Your answer", "Redis.", ".pace-inbox");
  await obsidian.click("Send and resume", ".pace-inbox");
  await hears(": Redis.");
  expect(client.starts().map(({ sessionId }) => sessionId)).toEqual([first.id, second.id]);

  approvedChange(box, "one");
  client.set("forgetful");
  const forgotten = endAsking("Which port?", "T-001");
  await obsidian.shows("Which port?", ".pace-inbox");
  await obsidian.fill("Your answer", "8080.", ".pace-inbox");
  await obsidian.click("Send and resume", ".pace-inbox");
  await hears('"Which port?": 8080.');
  expect(client.starts().at(-1).sessionId).not.toBe(forgotten.id);
});

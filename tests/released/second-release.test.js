import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { flaggedChanges } from "../../hook-bridge/store/changes/closed";
import { projectOf } from "../answers/person.js";
import { ScriptedDevice } from "../devices/scripted-device.js";
import { ScriptedCodex, addFile, patchOf } from "../support/scripted-codex.js";
import { CHANGES, filesUnder, filesWith, fixtureText, machineOfSecondRelease, SECRET } from "./machine.js";

const { flagged, undone, sentBack, failing, verified, pending } = CHANGES;

function updated(options) {
  const box = machineOfSecondRelease(options);
  box.install();
  return box;
}

describe("an update from 0.2.0", () => {
  let box;
  const released = (name) => JSON.parse(fixtureText(box, name));
  const phaseOf = (id) => box.status().changes.find((change) => change.id === id)?.phase;
  const code = (file) => box.read(join(box.repo, file));
  beforeAll(() => void (box = updated()));

  it("prints every field of the released JSON with the same value, and the same diffs", () => {
    expect(box.status()).toMatchObject(released("status-shop.json"));
    expect(box.status(box.blog)).toMatchObject(released("status-blog.json"));
    for (const id of [flagged, undone, sentBack, failing, verified]) {
      expect(JSON.parse(box.cli(["diff", id, "--json"]).stdout)).toMatchObject(released(`diffs/${id}.json`));
      expect(box.cli(["diff", id]).stdout).toBe(fixtureText(box, `diffs/${id}.diff`));
    }
    expect(box.cli(["log"]).stdout).toContain(`${flagged} approved`);
  });

  it("leaves format 2 in the store, and only the program in the program's folder", () => {
    const versions = filesUnder(box.store).flatMap((file) => box.read(join(box.store, file)).match(/"version": ?\d/g));
    expect(new Set(versions.map((version) => version.at(-1)))).toEqual(new Set(["2"]));
    const data = ["devices", "install.json", "pace-hooks.log", "switched-off", "work"];
    expect(readdirSync(box.data)).toEqual(expect.arrayContaining(data));
    expect(readdirSync(box.bridge).filter((name) => data.includes(name))).toEqual([]);
  });

  it("takes the checks' output out of the vault, and keeps it on this computer", () => {
    expect(filesWith(box.vault, SECRET)).toEqual([]);
    expect(filesWith(box.data, SECRET)).toHaveLength(2);
  });

  it("keeps the settings so that a computer with the older release still reads them", () => {
    expect(box.read(join(box.sharedStore, "settings.json"))).toBe(fixtureText(box, "vault/.pace/settings.json"));
  });

  it("closes the verified change without running its checks again", () => {
    expect(box.session({ id: "verified-session" }).pace(["close"]).stdout).toContain(`Closed ${verified}`);
    expect(box.read("walkthrough.md")).toMatch(/Add prices[^]*Outcome\*\*: passed[^]*src\/price\.ts[^]*Add the cart/);
  });

  it("redoes the undo, and finishes that change", () => {
    const session = box.session({ id: "undone-session" });
    expect(session.type("redo").decision).toBe("pass");
    expect([code("src/a.ts"), code("src/limit/use.ts")]).toEqual([
      "export const a = 10;\n",
      "export const used = true;\n",
    ]);
    expect(session.bash("pace verify && pace close").stdout).toContain(`Closed ${undone}`);
  });

  it("has the comments that were sent back with their replies, and waits for the last reply", () => {
    const session = box.session({ id: "sent-back-session" });
    expect(session.pace(["show"]).stdout).toMatch(/Retry three times[^]*It retries three times now[^]*Log each/);
    expect(session.pace(["show"]).stdout).toContain("export const retries = 1;");
    const stored = filesUnder(box.vault).filter((file) => file.startsWith(".pace"));
    expect(stored.filter((file) => box.read(join(box.vault, file)).includes("const retries"))).toEqual([]);
    expect(session.pace(["close"]).status).toBe(1);
    session.type(`changes ${sentBack} And test it.`);
    expect(session.pace(["show"]).stdout).toContain("Name the queue.");
    for (const number of ["2", "3", "4"]) expect(session.pace(["reply", number, "Done."]).status).toBe(0);
    expect(session.bash("pace verify && pace close").stdout).toContain(`Closed ${sentBack}`);
  });

  it("lets the agent take up the task that it skipped, and mend the failed check", () => {
    const session = box.session({ id: "failing-session" });
    expect(session.pace(["task", "start", "T-006"]).status).toBe(0);
    session.write("src/db/seed.ts");
    expect(session.bash("pace task done T-006 && pace verify && pace close").stdout).toContain(`Closed ${failing}`);
  });

  it("still shows the closed change's flag, and can undo that change", () => {
    expect(box.cli(["show", flagged]).stdout).toMatch(/outside[^]*src\/c\.ts|src\/c\.ts[^]*outside/);
    expect(flaggedChanges(projectOf(box)).map(({ id }) => id)).toContain(flagged);
    expect(box.session({ id: "flagged-session" }).type(`undo ${flagged}`).decision).toBe("pass");
    expect([code("src/c.ts"), code("src/cart.ts")]).toEqual(["export {};\n", undefined]);
  });

  it("takes an approval from the paired phone, and gates Codex by it", async () => {
    const codex = new ScriptedCodex(box);
    const patch = () => codex.tool("apply_patch", { command: patchOf(addFile("src/search.ts")) });
    expect(patch().decision).toBe("deny");
    const phone = Object.assign(new ScriptedDevice(), released("phone.json"), {
      folder: join(box.vault, "pace-devices"),
    });
    const session = box.session({ id: "pending-session" });
    session.stop();
    await phone.send(phone.request(pending), { verdict: "approve" });
    session.fire("UserPromptSubmit", { prompt: "Go on." });
    expect(phaseOf(pending)).toBe("executing");
    expect(patch().decision).toBe("pass");
  });

  it("runs the person's command for the next thing that needs them", async () => {
    const { session, id } = box.planned({ title: "Tell me", scope: ["src/told.ts"] });
    session.stop();
    await vi.waitFor(() => expect(box.read(join(box.home, "told"))).toContain(id), 10_000);
  });
});

it("carries an install without a vault over from 0.2.0", () => {
  const box = updated({ vault: false });
  expect(box.status()).toMatchObject(JSON.parse(fixtureText(box, "status-shop.json")));
  expect(box.cli(["diff", flagged]).stdout).toBe(fixtureText(box, `diffs/${flagged}.diff`));
  expect(existsSync(join(box.bridge, "state"))).toBe(false);
  const session = box.session({ id: "bound-session" });
  expect(session.write("src/limiter.test.ts").decision).toBe("pass");
  expect(session.bash("pace task done T-002 && pace verify && pace close").stdout).toContain("Closed");
});

it("keeps an approval that 0.2.0 gave to a task which Dataview had ticked behind its block ID", () => {
  const box = machineOfSecondRelease();
  const record = filesUnder(box.vault).find((file) => file.endsWith(join("changes", `${undone}.json`)));
  box.rewrite(join(box.vault, record), (text) => text.replaceAll('"Add the limiter"', '"Add the limiter ^k3x9"'));
  box.rewrite("task.md", (text) => text.replace("T-002 Add the limiter", "$& ^k3x9 [completion:: 2027-01-05]"));
  box.install();
  expect(box.status().changes.find(({ id }) => id === undone).phase).toBe("executing");
});

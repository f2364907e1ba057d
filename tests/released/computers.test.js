import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { put, Sandbox } from "../support/sandbox.js";
import { filesWith, fixtureText, HALF_DONE, releasedMachine, SECRET, VERIFIED } from "./machine.js";

const phases = (box) => Object.fromEntries(box.status().changes.map(({ id, phase }) => [id, phase]));

/** Another home on the same paths, which is as alike as two computers get. */
function otherHome(box) {
  rmSync(box.config, { recursive: true });
}

describe("a store of 0.1.0", () => {
  it("is not taken by a computer that installs afresh", () => {
    const box = releasedMachine();
    otherHome(box);
    box.install();
    expect(new Set(Object.values(phases(box)))).toEqual(new Set(["pending"]));
    expect(box.session({ id: "bound-session" }).write("src/limit/limiter.ts").decision).toBe("deny");
  });

  it("is parted between two computers that shared it, by who approved what", () => {
    const box = releasedMachine();
    const log = join(box.bridge, "pace-hooks.log");
    box.rewrite(log, (text) => text.replace(new RegExp(`.*${VERIFIED}.*`), ""));
    const before = JSON.parse(box.read(join(box.sharedStore, "projects/shop/changes", `${VERIFIED}.json`)));
    box.install();

    expect(phases(box)).toMatchObject({ [VERIFIED]: "pending", [HALF_DONE]: "executing" });
    expect(box.status(box.blog).gate).toBe("off");
    expect(readdirSync(join(box.store, "sessions"))).not.toContain("verified-session.jsonl");
    expect(box.session({ id: "pending-session" }).pace(["status"]).stdout).toContain("Use the queue");
    box.session().type(`approve ${VERIFIED}`);
    expect(phases(box)[VERIFIED]).toBe("verifying");
    expect(JSON.parse(box.read(join(box.sharedStore, "projects/shop/changes", `${VERIFIED}.json`)))).toEqual(before);
  });

  it("stays for another computer that has claimed it too, without this one's check output", () => {
    const box = releasedMachine();
    const record = join(box.sharedStore, "projects/shop/changes", `${VERIFIED}.json`);
    box.rewrite(record, (text) => text.replace('"tail": ""', `"tail": "${SECRET}"`));
    put(join(box.sharedStore, "installs", "other.keeps-top-level"), "");
    box.install();
    expect(box.status()).toMatchObject(JSON.parse(fixtureText(box, "status-shop.json")));
    expect(JSON.parse(box.read(record))).toMatchObject({ version: 1, receipt: { change: VERIFIED } });
    expect(filesWith(box.vault, SECRET)).toEqual([]);

    // An approval that was withdrawn here does not come back from there.
    box.session().type(`revoke ${HALF_DONE}`);
    rmSync(join(box.store, "projects.json"));
    box.session().start();
    expect(phases(box)[HALF_DONE]).toBe("pending");
  });

  it("tells other computers which repository each project is for, once it is updated", () => {
    const [box, other] = [releasedMachine(), new Sandbox()];
    box.install();
    cpSync(box.vault, other.vault, { recursive: true });
    const unrelated = other.repository("hobby/shop", { "a.ts": "", "b.ts": "", "c.ts": "" });
    expect(other.status(unrelated)).toMatchObject({ project: "shop-2", changes: [] });
  });
});

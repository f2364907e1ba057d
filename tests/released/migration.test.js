// When the migration runs, and what is left if it is killed.
import { cpSync, existsSync, mkdirSync, renameSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { isMigrationDue } from "../../hook-bridge/store/migrate/due";
import { migrate } from "../../hook-bridge/store/migrate/migrate";
import { placesOf } from "../../hook-bridge/store/projects/places";
import { gate, keep } from "../faults/rig.js";
import { put } from "../support/sandbox.js";
import { CHANGES, filesUnder, HALF_DONE, machineOfSecondRelease, releasedMachine } from "./machine.js";

/** After `left` writes the disk takes no more, which leaves it as a kill would: no clean-up gets through either. */
const disk = vi.hoisted(() => ({ left: Infinity }));
vi.mock("node:fs", async (original) => {
  const fs = await original();
  const mortal =
    (name) =>
    (...args) => {
      // A write is struck when its draft is to take the file's place.
      if (name !== "writeFileSync") disk.left--;
      if (disk.left < 0) throw new Error("Killed.");
      // Nothing here outlasts the test, so no write need wait for the disk.
      return name === "writeFileSync" ? fs[name](args[0], args[1], { ...args[2], flush: false }) : fs[name](...args);
    };
  return {
    ...fs,
    ...Object.fromEntries(["writeFileSync", "renameSync", "rmSync"].map((name) => [name, mortal(name)])),
  };
});

/** Runs `work` with the vault out of reach, as on a drive that is not mounted. */
function withoutVault(box, work) {
  renameSync(box.vault, `${box.vault} away`);
  work();
  renameSync(`${box.vault} away`, box.vault);
}

/** The new program is in place, and nothing has been converted: an update that was killed there. */
function halfUpdated(box) {
  const [restoreVault, before] = [keep(box.vault), join(box.root, "before")];
  cpSync(box.bridge, before, { recursive: true });
  box.install();
  restoreVault();
  const install = box.read(join(box.data, "install.json"));
  rmSync(box.data, { recursive: true });
  cpSync(before, box.bridge, { recursive: true, force: false });
  if (!existsSync(join(before, "install.json"))) {
    put(join(box.bridge, "install.json"), JSON.stringify({ ...JSON.parse(install), updated: true }));
  }
  return box;
}

describe.each([
  ["0.1.0", releasedMachine, "bound-session", "src/limit/more.ts"],
  ["0.2.0", machineOfSecondRelease, "undone-session", "src/limit/more.ts"],
])("the migration from %s", (_, machine, id, file) => {
  it("ends the same when it is killed at any write and run again", { timeout: 300_000 }, async () => {
    const box = halfUpdated(machine());
    const places = () => placesOf(box.env, box.config);
    for (const name of ["parts", "skills"]) rmSync(join(box.bridge, name), { recursive: true });
    mkdirSync(box.data);
    const folders = [box.vault, box.bridge, box.data];
    const restorers = folders.map(keep);
    const stored = () =>
      folders.flatMap((folder) =>
        filesUnder(folder).flatMap((name) => (name.endsWith(".tmp") ? [] : [[name, box.read(join(folder, name))]])),
      );
    vi.useFakeTimers({ toFake: ["Date"] });
    await migrate(places());
    const whole = stored().sort();

    let writes = 0;
    for (let isKilled = true; isKilled; writes++) {
      for (const restore of restorers) restore();
      disk.left = writes;
      isKilled = await migrate(places()).then(
        () => false,
        (error) => disk.left < 0 || Promise.reject(error),
      );
      disk.left = Infinity;
      rmSync(join(box.data, "lock"), { recursive: true, force: true });
      if (isMigrationDue(places())) await migrate(places());
      expect(stored().sort(), `after ${writes} writes`).toEqual(whole);
    }
    vi.useRealTimers();
    expect(writes).toBeGreaterThan(50);
    await migrate(places());
    expect(stored().sort()).toEqual(whole);
  });

  it("is finished by the first hook after a killed update, which takes over its lock", () => {
    const box = halfUpdated(machine());
    mkdirSync(join(box.data, "lock"), { recursive: true });
    utimesSync(join(box.data, "lock"), 1, 1);
    expect(gate(box.session({ id }), file).decision).toBe("pass");
    expect(gate(box.session({ cwd: box.blog })).silent).toBe(true);
    expect(isMigrationDue(placesOf(box.env, box.config))).toBe(false);
  });

  it("keeps the gate closed and the store as it was while it cannot be written, and says why", () => {
    const box = halfUpdated(machine());
    const before = filesUnder(box.vault);
    put(box.data, "A file where the folder belongs.");
    expect(gate(box.session({ id }), file)).toMatchObject({
      decision: "deny",
      reason: expect.stringContaining("could not be written"),
    });
    expect(filesUnder(box.vault)).toEqual(before);
    rmSync(box.data);
    withoutVault(box, () => expect(gate(box.session({ id }), file).decision).toBe("deny"));
    expect(gate(box.session({ id }), file).decision).toBe("pass");
  });

  it("is not begun by the package's pace while the old hooks are installed", () => {
    const box = machine();
    for (const command of ["status", "new"]) {
      expect(box.cli([command])).toMatchObject({ status: 1, stderr: expect.stringContaining("pace install") });
    }
    expect(existsSync(join(box.data, "install.json"))).toBe(false);
  });
});

it("converts a vault that is first met after the update", () => {
  const box = machineOfSecondRelease();
  const other = join(box.root, "Other vault");
  mkdirSync(other);
  withoutVault(box, () => expect(box.cli(["install", "--vault", other, "--force"]).status).toBe(0));
  const { changes } = JSON.parse(box.cli(["status", "--json"], { env: { PACE_VAULT_PATH: box.vault } }).stdout);
  expect(changes.find(({ id }) => id === CHANGES.verified).phase).toBe("verified");
});

it("converts a store whose registry was deleted, as its cure for damage says", () => {
  const box = machineOfSecondRelease({ vault: false });
  rmSync(join(box.bridge, "state", "projects.json"));
  box.install();
  const record = JSON.parse(box.read(join(box.store, "projects/shop/changes", `${CHANGES.flagged}.json`)));
  expect([record.version, ...box.phases()]).toEqual([2, "executing"]);
});

it("stops a hook of 0.1.0 that outlives the update, before it can write", () => {
  const box = releasedMachine();
  const old = join(box.root, "old");
  cpSync(box.bridge, old, { recursive: true });
  box.install();
  cpSync(join(box.bridge, "config.json"), join(old, "config.json"));
  const late = box.cli(["verify", HALF_DONE], { script: join(old, "cli.cjs") });
  expect(late).toMatchObject({ status: 1, stderr: expect.stringContaining("newer PACE Control") });
  expect(
    filesUnder(box.sharedStore)
      .filter((file) => !file.startsWith("installs"))
      .sort(),
  ).toEqual([".gitignore", "settings.json"]);
});

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, it } from "vitest";

export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** `describe` for a suite that needs something of the machine. `missing` says what is not there, if anything. */
export function describeUnless(missing, name, tests) {
  if (!missing) return describe(name, tests);
  if (process.env.PACE_TEST_REQUIRE_ALL) {
    return it(name, () => {
      throw new Error(`This suite is required, but ${missing}.`);
    });
  }
  process.stderr.write(`Skipped "${name}": ${missing}.\n`);
  return describe.skip(`${name} (skipped: ${missing})`, () => {});
}

import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe } from "vitest";

/** Other people's plans, settings and captured events. They live beside the checkout and are not ours to ship. */
export const SHARED = fileURLToPath(new URL("../../../shared", import.meta.url));

/** `describe` for tests that read SHARED. Without it they are skipped, and say so. */
export function describeWithShared(name, tests) {
  if (existsSync(SHARED)) return describe(name, tests);
  process.stderr.write(`Skipped "${name}": the sample files are not beside this checkout.\n`);
  return describe.skip(`${name} (skipped: no sample files)`, () => {});
}

// Runs before every test file. The product writes to ~/.claude, so no test may see the real home or its variables.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";
import { enterScratchHome } from "../../scripts/scratch-environment.mjs";

const home = realpathSync.native(mkdtempSync(join(tmpdir(), "pace-test-")));
enterScratchHome(home, /^(VITEST|PACE_TEST_)/);

fc.configureGlobal({ seed: 20261225, numRuns: 200 });
afterAll(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));

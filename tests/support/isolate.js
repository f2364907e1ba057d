// Runs before every test file. The product writes to ~/.claude, so no test may see the real home or its variables.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";
import { scratchEnvironment } from "../../scripts/scratch-environment.mjs";

const home = realpathSync.native(mkdtempSync(join(tmpdir(), "pace-test-")));
const switches = Object.entries(process.env).filter(([name]) => /^(VITEST|PACE_TEST_)/.test(name));
const environment = { ...scratchEnvironment(home), ...Object.fromEntries(switches) };

for (const name of Object.keys(process.env)) delete process.env[name];
Object.assign(process.env, environment);
if (homedir() !== home) throw new Error(`Tests must run in a temporary home, not in ${homedir()}.`);

fc.configureGlobal({ seed: 20261225, numRuns: 200 });
afterAll(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));

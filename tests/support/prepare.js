// Runs once before the suites: makes the sandbox that most tests copy, in place of running git and an install.
import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { scratchEnvironment } from "../../scripts/scratch-environment.mjs";

const SCRIPT = `
  import { Sandbox } from ${JSON.stringify(new URL("sandbox.js", import.meta.url))};
  process.stdout.write(new Sandbox({ spawn: true }).root);`;

export default function prepare() {
  const home = realpathSync.native(mkdtempSync(join(tmpdir(), "pace-prepared-")));
  const options = { env: scratchEnvironment(home), encoding: "utf8" };
  process.env.PACE_TEST_PREPARED = execFileSync(process.execPath, ["--input-type=module", "-e", SCRIPT], options);
  return () => rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}

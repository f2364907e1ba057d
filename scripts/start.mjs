// `npm start` builds a demo. `npm start -- --vault DIR` installs the plugin and the hooks for real.
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";

await import("./build.mjs");

const flags = process.argv.slice(2);
if (flags.length === 0) await import("./demo/main.mjs");
else {
  // npm runs scripts in the checkout, but a relative DIR is meant from where the person stands.
  const options = { stdio: "inherit", cwd: process.env.INIT_CWD };
  process.exitCode = spawnSync(process.execPath, [resolve("dist/cli.cjs"), "install", ...flags], options).status ?? 1;
}

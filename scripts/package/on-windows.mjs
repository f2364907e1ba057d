// The part of scripts/check-windows.mjs that Node for Windows runs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { scratchEnvironment } from "../scratch-environment.mjs";
import { assertPluginCopied, makeProject, runWholeChange } from "./whole-change.mjs";
import { print } from "../print.mjs";

assert.equal(process.platform, "win32");
const [packageFolder, root] = process.argv.slice(2);
const env = scratchEnvironment(join(root, "Zoë Home"));
const [vault, project] = ["My Wölle", "Shop"].map((name) => join(root, name));
const pace = (...args) => execFileSync(process.execPath, [join(packageFolder, "dist", "cli.cjs"), ...args], { env });

mkdirSync(vault);
pace("install", "--vault", vault);
assertPluginCopied(packageFolder, vault);
makeProject(project);
runWholeChange(env, project);
pace("uninstall");
assert.equal(existsSync(join(env.CLAUDE_CONFIG_DIR, "hooks", "pace", "hook.cjs")), false);
print(`Node ${process.version} for Windows has run a whole change in ${project}.`);

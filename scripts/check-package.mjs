// Installs the package into a throwaway home, and checks that it gives a plugin and runs a whole change.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { commitAll } from "./commit-all.mjs";
import { installPackage, npm } from "./package/install-package.mjs";
import { assertPluginCopied, makeProject, runWholeChange } from "./package/whole-change.mjs";
import { scratchEnvironment } from "./scratch-environment.mjs";
import { print } from "./print.mjs";

const source = process.argv[2];
assert.ok(["pack", "git"].includes(source), "Usage: node scripts/check-package.mjs pack|git");

const root = realpathSync.native(mkdtempSync(join(tmpdir(), "pace-package-")));
const env = scratchEnvironment(join(root, "home"));
const [prefix, vault, repository] = ["tools", "My Wölle", "shop"].map((name) => join(root, name));

try {
  const packageFolder = installPackage(source, prefix, env);
  mkdirSync(vault);
  npm(["exec", "--offline", "--no", "--", "pace", "install", "--vault", vault], prefix, env);
  assertPluginCopied(packageFolder, vault);

  // The bridge must not need the package that it came from.
  rmSync(prefix, { recursive: true });
  makeProject(repository);
  commitAll(repository, env);
  runWholeChange(env, repository);
  print(`Installed from ${source}: the plugin is in the vault, and a whole change has run.`);
} finally {
  rmSync(root, { recursive: true, force: true, maxRetries: 5 });
}

// Installs the package into a throwaway home, as a stranger would, and checks that it gives a gate and a plugin.
// `pack` needs no network. `git` does: npm fetches the build's dependencies from the registry.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { copySources } from "./copy-sources.mjs";
import { scratchEnvironment } from "./scratch-environment.mjs";
import { ScriptedSession } from "./scripted-session.mjs";

const NPM = ["../lib/node_modules", "../share/nodejs", "node_modules"]
  .map((place) => join(dirname(process.execPath), place, "npm", "bin", "npm-cli.js"))
  .find(existsSync);
const PLAN = "# Add a greeting\n- [ ] Write it\n";

const source = process.argv[2];
assert.ok(["pack", "git"].includes(source), "Usage: node scripts/check-package.mjs pack|git");

const root = realpathSync.native(mkdtempSync(join(tmpdir(), "pace-package-")));
const env = scratchEnvironment(join(root, "home"));
const run = (program, args, cwd, more) =>
  execFileSync(program, args, { cwd, env: { ...env, ...more }, encoding: "utf8" });
const npm = (args, cwd, more) =>
  run(process.execPath, [NPM, "--no-audit", "--no-fund", "--no-update-notifier", ...args], cwd, more);

function folder(...names) {
  mkdirSync(join(root, ...names), { recursive: true });
  return join(root, ...names);
}

/** How this machine reaches its registry is all that the throwaway home is told. */
function registrySettings() {
  const settings = JSON.parse(execFileSync(process.execPath, [NPM, "config", "list", "--json"], { encoding: "utf8" }));
  const names = ["registry", "cafile", "cache", "proxy", "https-proxy"].filter((name) => settings[name]);
  return Object.fromEntries(names.map((name) => [`npm_config_${name.replace("-", "_")}`, settings[name]]));
}

function installPackage(prefix) {
  const sources = copySources(join(root, "sources"), { dependencies: source === "pack" });
  if (source === "pack") {
    const tarball = npm(["pack", "--silent", "--offline"], sources).trim();
    npm(["install", "--prefix", prefix, "--offline", join(sources, tarball)], prefix);
  } else {
    for (const args of [
      ["init", "-q"],
      ["add", "-A"],
      ["commit", "-qm", "Release"],
    ])
      run("git", args, sources);
    npm(["install", "--prefix", prefix, `git+${pathToFileURL(sources)}`], prefix, registrySettings());
  }
  rmSync(sources, { recursive: true });
}

try {
  const [prefix, vault, repository] = [folder("tools"), folder("My Wölle"), folder("shop")];
  installPackage(prefix);
  npm(["exec", "--offline", "--no", "--", "pace", "install", "--vault", vault], prefix);
  for (const name of ["main.js", "manifest.json", "styles.css"]) {
    const copied = readFileSync(join(vault, ".obsidian", "plugins", "pace-control", name));
    assert.ok(copied.equals(readFileSync(join(prefix, "node_modules", "pace-control", name))), `${name} differs`);
  }

  // The bridge must not need the package that it came from.
  rmSync(prefix, { recursive: true });
  run("git", ["init", "-q"], repository);
  writeFileSync(join(repository, ".pace-enabled"), "");
  const session = new ScriptedSession({ env, cwd: repository });
  assert.equal(session.write("greet.ts").decision, "deny");
  assert.equal(session.pace(["new"], PLAN).status, 0);
  assert.equal(session.write("greet.ts").decision, "deny");
  session.type("approve");
  assert.equal(session.write("greet.ts").decision, "pass");
  console.log(`Installed from ${source}: the plugin is in the vault, and the gate opens on approval.`);
} finally {
  rmSync(root, { recursive: true, force: true, maxRetries: 5 });
}

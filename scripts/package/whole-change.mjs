// One change from its denial to its undoing, through the hooks and the `pace` that are installed. It needs no bash.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ScriptedSession } from "../scripted-session.mjs";

const PLAN = [
  "# Greet in German",
  "- [ ] Change the greeting",
  "```pace-files",
  "src/**",
  "```",
  "```pace-verify",
  "cd src",
  "node --check greet.js",
  "```",
].join("\n");
const [HELLO, BROKEN, HALLO] = ['"Hello");', '"Grüß dich";', '"Grüß dich");'].map((end) => `console.log(${end}\r\n`);

export function makeProject(folder) {
  mkdirSync(join(folder, "src"), { recursive: true });
  writeFileSync(join(folder, "src", "greet.js"), HELLO);
  writeFileSync(join(folder, ".pace-enabled"), "");
}

export function assertPluginCopied(packageFolder, vault) {
  for (const name of ["main.js", "manifest.json", "styles.css"]) {
    const copied = readFileSync(join(vault, ".obsidian", "plugins", "pace-control", name));
    assert.ok(copied.equals(readFileSync(join(packageFolder, name))), `${name} differs`);
  }
}

/** `cwd` is a folder from `makeProject`. */
export function runWholeChange(env, cwd) {
  const session = new ScriptedSession({ env, cwd });
  function pace(words, { input, status = 0 } = {}) {
    const result = spawnSync(`pace ${words}`, { cwd, env: session.shellEnv, input, shell: true, encoding: "utf8" });
    assert.equal(result.status, status, `pace ${words}: ${result.stdout}${result.stderr}`);
    return result.stdout;
  }
  const decision = (file, text) => session.write(file, text).decision;

  assert.match(session.start().context, /PACE/);
  assert.equal(decision("src/greet.js", HALLO), "deny");
  const [id] = /CHG-[\d-]+/.exec(pace("new", { input: PLAN }));
  assert.equal(decision("src/greet.js", HALLO), "deny");
  session.type("approve");
  assert.equal(decision("src/greet.js", BROKEN), "pass");

  // A command's write is recorded although the command does not name it.
  const generated = join(cwd, "src", "wörter.js");
  const generate = () => writeFileSync(generated, "// Wörter\n");
  assert.equal(session.tool("Bash", { command: "node generate.js" }, generate).decision, "pass");
  pace("task done T-001");
  pace("verify", { status: 1 });
  pace("close", { status: 1 });

  assert.equal(decision("src/greet.js", HALLO), "pass");
  assert.ok(
    pace("diff").includes(`--- a/src/greet.js\n+++ b/src/greet.js\n@@ -1,1 +1,1 @@\n-${HELLO}+${HALLO}`),
    pace("diff"),
  );
  const files = JSON.parse(pace("diff --json")).files.map(({ path, status }) => `${status} ${path}`);
  assert.deepEqual(files, ["modified src/greet.js", "added src/wörter.js"]);
  pace("verify");
  assert.match(pace("close"), /Closed/);
  assert.match(pace(`report ${id}`), /src\/greet\.js[^]*node --check greet\.js/);
  assert.equal(decision("src/greet.js", HELLO), "deny");

  session.type(`undo ${id} all`);
  assert.equal(readFileSync(join(cwd, "src", "greet.js"), "utf8"), HELLO);
  assert.equal(existsSync(generated), false);
  pace("doctor");
}

// `npm run bench -- [SECTION...] [--rounds N]`. Everything happens in a temporary home. Exits 1 if a target is missed.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { enterScratchHome } from "../scripts/scratch-environment.mjs";
import { SECTIONS } from "./sections.mjs";
import { print } from "../scripts/print.mjs";

const options = { rounds: { type: "string", default: "41" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const rounds = Number(values.rounds);
const names = positionals.length > 0 ? positionals : Object.keys(SECTIONS);
if (!names.every((name) => Object.hasOwn(SECTIONS, name)) || !(Number.isInteger(rounds) && rounds > 0)) {
  console.error(`Usage: npm run bench -- [${Object.keys(SECTIONS).join("|")}]... [--rounds N]`);
  process.exit(2);
}

const home = realpathSync.native(mkdtempSync(join(tmpdir(), "pace-bench-")));
process.on("exit", () => rmSync(home, { recursive: true, force: true }));
enterScratchHome(home);

print(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}.`);
for (const name of names) {
  print(`\n## ${name}\n`);
  await SECTIONS[name](rounds);
}

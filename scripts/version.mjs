// Run by `npm version`: carries package.json's new version to the two files that Obsidian reads.
import { readFileSync, writeFileSync } from "node:fs";

const read = (file) => JSON.parse(readFileSync(file, "utf8"));
const write = (file, value) => writeFileSync(file, `${JSON.stringify(value, undefined, 2)}\n`);

const { version } = read("package.json");
if (!/^\d+\.\d+\.\d+$/.test(version)) {
  console.error(`Obsidian takes only versions of the form 1.2.3, not ${version}. Correct package.json.`);
  process.exit(1);
}
const manifest = read("manifest.json");
write("manifest.json", { ...manifest, version });
write("versions.json", { ...read("versions.json"), [version]: manifest.minAppVersion });

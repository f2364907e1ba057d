// Set-up behind a launcher, where there may be no bridge yet: the plugin sends its own, to run from a temporary folder.
import { mkdtempSync, rmdirSync } from "node:fs";
import { basename, join } from "node:path";
import { Child } from "../../hook-bridge/host/child";
import type { SetupOpening } from "../../hook-bridge/host/openings";
import { refusal } from "../../hook-bridge/protocol/refusal";
import { LAUNCHER_FAILED } from "../../hook-bridge/protocol/refusals/host";
import { HOST_ENTRY } from "../../hook-bridge/protocol/schemas/bridge-config";
import { OLDEST_NODE, type Bundle } from "../../hook-bridge/protocol/views/setup";
import type { Launcher } from "./launcher";

/** Takes the bundle from the first line of its input, and leaves the rest to the entry. */
const UNPACK = `
if (!process.getBuiltinModule) throw new Error("Node " + process.version + " is older than ${OLDEST_NODE}");
const fs = require("fs"), { dirname, join } = require("path");
let text = "";
process.stdin.setEncoding("utf8").on("data", function take(chunk) {
  const end = chunk.indexOf("\\n");
  text += end < 0 ? chunk : chunk.slice(0, end);
  if (end < 0) return;
  process.stdin.off("data", take).pause().unshift(chunk.slice(end + 1));
  const folder = fs.mkdtempSync(join(require("os").tmpdir(), "pace-setup-"));
  process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries({ ...JSON.parse(text).files, "bundle.json": text })) {
    fs.mkdirSync(dirname(join(folder, name)), { recursive: true });
    fs.writeFileSync(join(folder, name), content);
  }
  require(join(folder, "${HOST_ENTRY}"));
});`;

export async function startFarSetup(
  launcher: Launcher,
  bundle: Bundle,
  where: Omit<SetupOpening, "mark">,
): Promise<Child> {
  const command = { ...(await launcher.command("node", "-e", UNPACK)), input: `${JSON.stringify(bundle)}\n` };
  // The vault may have another path on that side, and another vault may have this one.
  const mark = mkdtempSync(join(where.vault, ".pace-mark-"));
  try {
    const failure = (why: string): Error => refusal(LAUNCHER_FAILED, { launcher: launcher.typed, why });
    return await Child.open(command, ["openSetup", { ...where, mark: basename(mark) }], failure);
  } finally {
    rmdirSync(mark);
  }
}

import { onTestFinished } from "vitest";
import { openObsidian, until } from "../support/jsdom-host.js";

/** Obsidian for one test, with the control center open and the projects read. */
export async function open(box, options) {
  const obsidian = await openObsidian(box, options);
  onTestFinished(obsidian.close);
  await obsidian.command("open-control-center");
  await until(() => obsidian.all(".pace-inbox .pace-line, .pace-need").length > 0);
  return obsidian;
}

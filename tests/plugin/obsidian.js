import { onTestFinished } from "vitest";
import { openObsidian, until } from "../support/jsdom-host.js";

/** Obsidian for one test, with the control center open and the projects read. */
export async function open(box, options) {
  const obsidian = await openObsidian(box, options);
  onTestFinished(obsidian.close);
  await obsidian.command("open-control-center");
  await until(() => obsidian.all(".pace-inbox .pace-line, .pace-need, .pace-finished").length > 0);
  return obsidian;
}

/** The same, with a plan from the inbox under review. */
export async function reviewing(box, title = "Rate-limit", options) {
  const obsidian = await open(box, options);
  await obsidian.click(title, ".pace-sidebar");
  await obsidian.shows(title, ".pace-review h1");
  return obsidian;
}

export function select({ document, all }, words) {
  const node = all(".pace-plan *")
    .flatMap(({ childNodes }) => [...childNodes])
    .find(({ nodeValue }) => nodeValue?.includes(words));
  const from = node.nodeValue.indexOf(words);
  document.getSelection().setBaseAndExtent(node, from, node, from + words.length);
  document.dispatchEvent(new document.defaultView.Event("selectionchange"));
}

/** One comment on a selection and one on a task, the second left in the field. */
export async function writeTwoComments(obsidian) {
  select(obsidian, "token bucket");
  await obsidian.click("Comment on the selection");
  await obsidian.fill("Comment", "Keep it in Redis.");
  await obsidian.click("Add comment");
  await obsidian.click("Comment on T-002");
  return obsidian.fill("Comment", "Test the reset too.");
}

export const fileCard = (path) => `[data-path="${path}"]`;

export async function commentOnLine(obsidian, path, line, text) {
  await obsidian.click(`Comment on line ${line}`, fileCard(path));
  await obsidian.fill("Comment", text, fileCard(path));
  await obsidian.click("Add comment", fileCard(path));
}

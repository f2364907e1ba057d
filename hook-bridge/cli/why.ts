// The command that leads from a line to its reason.
import { resolve } from "node:path";
import { explainLine } from "../actions/reading/why";
import { EnglishRefusal } from "../gate/english-refusal";
import { whyText } from "../protocol/messages/why";
import { within } from "../protocol/paths";
import { visibleText } from "../protocol/visible-text";
import { readPlace } from "../protocol/work/lines/place";
import { runtime } from "../runtime/runtime";
import { isFile, PLATFORM, realPath } from "../store/files/disk";
import { siteOfPath } from "../store/projects/project";
import { siteOf, startedInOf, UsageError, type Command } from "./command";

export const whyCommand: Command = {
  operands: "FILE:LINE",
  mostOperands: 1,
  summary: "Show the change, task, reasons and comments behind a line",
  more: "It exits with 1 if no change on record wrote the line.",
  flags: { json: { help: "Print JSON" } },
  run(run) {
    const place = readPlace(run.operands[0] ?? "");
    if (!place) throw new UsageError("Name a file and a line, such as src/app.ts:42.");
    const here = siteOf(run);
    const path = [runtime().cwd(), here.checkout].map((folder) => realPath(resolve(folder, place.file))).find(isFile);
    if (path === undefined) throw new EnglishRefusal(`There is no file ${place.file}.`);
    const site = siteOfPath(here.project.places, path, startedInOf(run.env)) ?? here;
    const file = within(site.checkout, path, PLATFORM);
    const found = file === undefined ? undefined : explainLine(site, file, place.line);
    if (!found)
      throw new EnglishRefusal(
        `No change on record here wrote ${place.file}:${place.line}. \`git blame\` may know more.`,
      );
    const json = { change: found.id, title: found.plan.title, task: found.tasks[0] ?? null };
    run.print(run.has("json") ? JSON.stringify(json) : visibleText(whyText(found)));
  },
};

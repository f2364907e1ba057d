import type { FileChange, InstallPreview } from "../../hook-bridge/protocol/views/setup";
import { drawDiff } from "../ui/diff";
import { FILE_ACTIONS, PARTS, TEXT } from "./strings";

/** Every file that an install will touch, by part, with the edit to each agent's settings line by line. */
export function drawWrites(parent: HTMLElement, { changes, settings, keptSkills }: InstallPreview): void {
  parent.createEl("h3", { text: TEXT.writes });
  if (changes.length === 0) parent.createDiv({ cls: "pace-muted", text: TEXT.noWrites });
  for (const part of new Set(changes.map((change) => change.part))) {
    const files = changes.filter((change) => change.part === part);
    const shared = sharedPath(files);
    const fold = parent.createEl("details", { cls: "pace-writes", attr: { "data-key": part } });
    const summary = fold.createEl("summary", { text: PARTS[part] });
    summary.createSpan({ cls: "pace-muted", text: ` · ${TEXT.files(files.length)}` });
    summary.createEl("code", { text: shared });
    if (part === "settings") {
      for (const { path, before, after } of settings.filter((edit) => edit.after !== edit.before)) {
        if (files.length > 1) fold.createEl("code", { text: path });
        drawDiff(fold, before, after);
      }
    } else {
      const list = fold.createEl("ul");
      for (const { path, action } of files) {
        list.createEl("li", { text: `${path.slice(shared.length) || path} (${FILE_ACTIONS[action]})` });
      }
    }
  }
  for (const path of keptSkills) parent.createDiv({ cls: "pace-muted", text: TEXT.kept(path) });
}

/** The folder that holds them all; for one file, its path. */
function sharedPath(files: FileChange[]): string {
  const steps = files[0]?.path.match(/[^\\/]*[\\/]|[^\\/]+/g) ?? [];
  while (!files.every(({ path }) => path.startsWith(steps.join("")))) steps.pop();
  return steps.join("");
}

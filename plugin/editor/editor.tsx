import type { Plugin } from "obsidian";
import { scopeAndChecks } from "../../hook-bridge/protocol/markdown/line-forms";
import { scanFences } from "../../hook-bridge/protocol/markdown/lines";
import type { Control } from "../control";
import { Code, Icon } from "../ui/components";
import { filled } from "../ui/mount";
import { artifactMarks } from "./extension";
import { readingMarks } from "./reading-view";
import { TEXT } from "./strings";

const FENCES = [
  { language: "pace-files", title: TEXT.files, symbol: "files" },
  { language: "pace-verify", title: TEXT.checks, symbol: "square-terminal" },
];

export function addEditorMarks(plugin: Plugin, control: Control): void {
  plugin.registerEditorExtension(artifactMarks(control));
  plugin.registerMarkdownPostProcessor(readingMarks(control));
  for (const { language, title, symbol } of FENCES) {
    plugin.registerMarkdownCodeBlockProcessor(language, (source, element) => {
      const entries = entriesOf(language, source).map((entry) => (
        <li>
          <Code text={entry} />
        </li>
      ));
      filled(element.createDiv({ cls: "pace-fence" }), [
        <div class="pace-fence-title">
          <Icon name={symbol} />
          <span>{title}</span>
        </div>,
        <ul>{entries.length > 0 ? entries : <li>{TEXT.none}</li>}</ul>,
      ]);
    });
  }
}

/** Through the gate's own reader, in a fence that no line of `source` can close. */
function entriesOf(language: string, source: string): string[] {
  const { scope, checks } = scopeAndChecks(scanFences(`${"~".repeat(source.length + 3)}${language}\n${source}`).lines);
  return [...scope, ...checks];
}

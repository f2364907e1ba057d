/**
 * Opens a note in a stand-in for Reading view: block by block, through the plugin's processors, with comments left out.
 * It uses nothing outside itself, so that it can also be sent into a page. `window.closeReading` unloads it.
 */
export async function showReading(path, { app, plugin, obsidian, document } = window) {
  const text = await app.vault.read(app.vault.getFileByPath(path));
  const leaf = app.workspace.getLeaf("tab");
  await leaf.openFile(app.vault.getFileByPath(path));
  leaf.view.cm.destroy();
  leaf.view.contentEl.empty();
  const view = leaf.view.contentEl.createDiv({
    cls: "markdown-preview-view",
    attr: { style: "max-width: 700px; margin: auto" },
  });
  const owner = new obsidian.Component();
  owner.load();
  document.defaultView.closeReading = () => owner.unload();

  for (const { 0: source, index } of text.matchAll(/^```[^]*?\n```|^---\n[^]*?\n---|^#.*|^<!--.*|(?:^.+\n?)+/gm)) {
    if (/^(<!--|---)/.test(source)) continue;
    const lines = source.trimEnd().split("\n");
    const lineStart = text.slice(0, index).split("\n").length - 1;
    const context = {
      sourcePath: path,
      addChild: (child) => owner.addChild(child),
      getSectionInfo: () => ({ text, lineStart, lineEnd: lineStart + lines.length - 1 }),
    };
    const block = view.createDiv();
    const [, hashes, title] = /^(#+) (.*)/.exec(source) ?? [];
    if (hashes) block.createEl(`h${hashes.length}`, { text: title });
    else if (source.startsWith("```")) {
      plugin.markdownCodeBlockProcessors__.get(lines[0].slice(3))?.(lines.slice(1, -1).join("\n"), block, context);
    } else if (/^- \[.\]/.test(source)) {
      const list = block.createEl("ul", { attr: { style: "list-style: none; padding: 0" } });
      for (const [at, line] of lines.entries()) {
        const item = list.createEl("li", {
          cls: "task-list-item",
          attr: { "data-task": line[3].trim(), "data-line": at },
        });
        const style = "appearance: none; width: 16px; height: 16px; border-radius: 4px; margin: 0 8px -2px 0";
        item.createEl("input", { type: "checkbox", cls: "task-list-item-checkbox", attr: { style } }).checked =
          line[3] !== " ";
        item.append(line.slice(6));
      }
    } else block.createEl("p", { text: source });
    for (const process of plugin.markdownPostProcessors__) process(block, context);
  }
}

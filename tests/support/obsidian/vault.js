import { App, FileSystemAdapter, TFile } from "obsidian-test-mocks/obsidian";

/** An app whose in-memory vault writes through to disk, and hears of outside writes through `app.outsideWrite`. */
export function mirroredApp(base, files, disk) {
  const adapter = FileSystemAdapter.create__(base);
  const app = App.createConfigured__({ adapter, files });
  const { vault } = app;
  vault.getName = () => base.split(/[\\/]/).at(-1);

  for (const method of ["write", "append", "mkdir", "remove", "rename"]) {
    const inMemory = adapter[method].bind(adapter);
    adapter[method] = async (...args) => {
      await inMemory(...args);
      await disk(method, ...args.filter((arg) => typeof arg === "string"));
    };
  }

  app.outsideWrite = (path, text) => {
    const file = vault.getAbstractFileByPath(path);
    if (text === undefined) {
      if (!file) return;
      vault.deleteVaultAbstractFile__(path);
      vault.trigger("delete", file);
    } else if (!(file instanceof TFile)) {
      const folder = path.split("/").slice(0, -1).join("/");
      if (folder && !vault.getFolderByPath(folder)) vault.createFolderSync__(folder);
      vault.createSync__(path, text);
    } else if (vault.readSync__(file) !== text) {
      adapter.writeSync__(path, text);
      vault.trigger("modify", file);
    }
  };
  return app;
}

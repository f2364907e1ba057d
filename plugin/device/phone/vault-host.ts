// The host's methods for a phone, or a desktop with no bridge, through Obsidian's own view of the vault.
import type { Vault } from "obsidian";
import { dayOf } from "../../../hook-bridge/protocol/dates";
import { dashboardNotes } from "../../../hook-bridge/protocol/notes/dashboard-notes";
import { namedNote, noteText } from "../../../hook-bridge/protocol/notes/new-note";
import { withProperties } from "../../../hook-bridge/protocol/notes/note-edits";
import { NOTE_FOLDERS } from "../../../hook-bridge/protocol/notes/note-path";
import type { VaultHost } from "../../host";
import { LANGUAGE } from "../../language";
import type { ThisDevice } from "../this-device";
import { readProjects, topFolder } from "./projects";

/** The settings are in a dot-folder, which a phone may not have, so new notes are in Obsidian's language. */
export function phoneHost(vault: Vault, device: ThisDevice): VaultHost {
  const spelling = (name: string): string => topFolder(vault, name)?.name ?? name;
  const create = async ({ path, text }: { path: string; text: string }): Promise<string> => {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!vault.getFolderByPath(folder)) await vault.createFolder(folder);
    return (await vault.create(path, text)).path;
  };
  return {
    readProjects: (names) => readProjects(vault, device.computers(), names),
    watch: (onChange) => Promise.resolve(device.register(device.subscribe(() => onChange()))),
    createNote(kind, title, content) {
      const folder = spelling(NOTE_FOLDERS[kind]);
      const others = vault.getFolderByPath(folder)?.children.map(({ name }) => name) ?? [];
      const { file, text } = namedNote(title, noteText(kind, LANGUAGE, dayOf(new Date()), content), others);
      return create({ path: `${folder}/${file}`, text });
    },
    async moveNote(path, status) {
      const file = vault.getFileByPath(path);
      if (file) await vault.process(file, (text) => withProperties(text, { status, updated: dayOf(new Date()) }));
    },
    async createDashboards() {
      const missing = dashboardNotes(LANGUAGE, spelling).filter(({ path }) => !vault.getFileByPath(path));
      for (const note of missing) await create(note);
      return missing.map(({ path }) => path);
    },
  };
}

import { Component, type App, type TFile } from "obsidian";
import { DEVICE_FOLDER } from "../../hook-bridge/protocol/devices/folder";
import {
  deviceNoteName,
  deviceNoteText,
  isOfAnotherRelease,
  readDeviceNotes,
} from "../../hook-bridge/protocol/devices/note-text";
import type { DeviceNote } from "../../hook-bridge/protocol/devices/notes";
import { report } from "../error-words";
import { followVault } from "../vault-changes";

export function pathOf(note: Pick<DeviceNote, "kind" | "id">): string {
  return `${DEVICE_FOLDER}/${deviceNoteName(note)}`;
}

/** The vault's folder for devices, as far as sync has brought it. Conflict copies are passed over. */
export class SyncedNotes extends Component {
  /** The paths of the notes that this release cannot read whole. */
  readonly unreadable = new Set<string>();
  private readonly notes = new Map<string, DeviceNote>();
  private reading = Promise.resolve();

  constructor(
    private readonly app: App,
    private readonly changed: () => void,
  ) {
    super();
  }

  all(): DeviceNote[] {
    return [...this.notes.values()];
  }

  async start(): Promise<void> {
    const { vault } = this.app;
    followVault(this, vault, (path) => {
      if (path.startsWith(`${DEVICE_FOLDER}/`)) this.read([path]).catch(report);
    });
    await this.read(vault.getFolderByPath(DEVICE_FOLDER)?.children.map(({ path }) => path) ?? []);
  }

  /** A device only ever adds notes, so sync has nothing to merge. */
  async add(note: DeviceNote): Promise<void> {
    const { vault } = this.app;
    if (!vault.getFolderByPath(DEVICE_FOLDER)) await vault.createFolder(DEVICE_FOLDER);
    await vault.create(pathOf(note), deviceNoteText(note));
    await this.read([pathOf(note)]);
  }

  async remove(note: DeviceNote): Promise<void> {
    const file = this.app.vault.getFileByPath(pathOf(note));
    if (file) await this.app.fileManager.trashFile(file);
    await this.read([pathOf(note)]);
  }

  /** Readings take turns, so an older one never overwrites a newer. */
  private read(paths: string[]): Promise<void> {
    const read = async (): Promise<void> => {
      for (const path of paths) {
        const file = this.app.vault.getFileByPath(path);
        this.unreadable.delete(path);
        if (file) await this.readFile(file);
        else this.notes.delete(path);
      }
      this.changed();
    };
    return (this.reading = this.reading.then(read, read));
  }

  /** While a note is half-arrived, or is being taken away, its last whole text stands. */
  private async readFile(file: TFile): Promise<void> {
    const text = await this.app.vault.read(file).catch(() => "");
    const note = readDeviceNotes(text).find((each) => pathOf(each) === file.path);
    if (isOfAnotherRelease(text)) {
      this.unreadable.add(file.path);
      this.notes.delete(file.path);
    } else if (note) this.notes.set(file.path, note);
  }
}

import type { Component, TAbstractFile, Vault } from "obsidian";

/** Calls `changed` with each path that is made, written, deleted or renamed from or to, while `owner` is loaded. */
export function followVault(owner: Component, vault: Vault, changed: (path: string) => void): void {
  const seen = ({ path }: TAbstractFile): void => changed(path);
  owner.registerEvent(vault.on("create", seen));
  owner.registerEvent(vault.on("modify", seen));
  owner.registerEvent(vault.on("delete", seen));
  owner.registerEvent(vault.on("rename", seen));
  owner.registerEvent(vault.on("rename", (_file, before) => changed(before)));
}

import { realPath } from "../../hook-bridge/store/files/disk";
import { changeActions } from "../../hook-bridge/host/changes";
import { deviceActions } from "../../hook-bridge/host/devices";
import { installer, placesFor } from "./installer";
import type { Async, DesktopMethods, Host, Methods, VaultMethods } from "./interface";
import { noteActions, projectNotes } from "../../hook-bridge/host/notes";
import { projectActions } from "../../hook-bridge/host/projects";
import { projectViews } from "../../hook-bridge/host/views";
import { workActions } from "../../hook-bridge/host/work";

export function createHost(vault: string): Host {
  const places = placesFor(process.env, realPath(vault));
  return promised<VaultMethods & DesktopMethods>({
    ...projectViews(places),
    ...noteActions(places),
    ...projectActions(places),
    ...changeActions(places),
    ...workActions(places),
    ...projectNotes(places),
    ...deviceActions(places),
    ...installer(places),
  });
}

function promised<Given extends Methods>(methods: Given): Async<Given> {
  const entries = Object.entries(methods).map(([name, method]) => [
    name,
    (...args: never[]) => Promise.resolve().then(() => method(...args)),
  ]);
  return Object.fromEntries(entries) as Async<Given>;
}

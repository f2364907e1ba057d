// The bridge's folder is on this computer only, and the gate's guards cover it. The store may be synced.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Places } from "../projects/places";

export function devicesFolder({ bridge }: Pick<Places, "bridge">): string {
  return join(bridge, "devices");
}

/** It exists only while a device is paired or a command is set. */
export function deviceSettingsPath(places: Pick<Places, "bridge">): string {
  return join(devicesFolder(places), "devices.json");
}

/** All that a hook pays where neither is. */
export function devicesInUse(places: Pick<Places, "bridge">): boolean {
  return existsSync(deviceSettingsPath(places));
}

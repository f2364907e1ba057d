// Devices are kept with this computer's data, which the gate's guards cover. The store may be synced.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Places } from "../projects/places";

export function devicesFolder({ data }: Pick<Places, "data">): string {
  return join(data, "devices");
}

/** It exists only while a device is paired or a command is set. */
export function deviceSettingsPath(places: Pick<Places, "data">): string {
  return join(devicesFolder(places), "devices.json");
}

/** All that a hook pays where neither is. */
export function devicesInUse(places: Pick<Places, "data">): boolean {
  return existsSync(deviceSettingsPath(places));
}

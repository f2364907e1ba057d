// How the person is reached away from this computer: the paired devices, and their own command.
import { rmSync } from "node:fs";
import { deviceSettingsSchema, type DeviceSettings } from "../../protocol/devices/device-settings";
import { stated } from "../../protocol/refusal";
import { MEND_OR_PAIR_AGAIN } from "../../protocol/refusals/files";
import { writeJson } from "../files/durable";
import { readJson } from "../files/json-file";
import { withLock } from "../files/lock";
import type { Places } from "../projects/places";
import { devicesFolder, deviceSettingsPath } from "./in-use";

export function readDeviceSettings(places: Places): DeviceSettings {
  return readJson(deviceSettingsPath(places), deviceSettingsSchema, stated(MEND_OR_PAIR_AGAIN)) ?? { devices: [] };
}

export function changeDeviceSettings(places: Places, change: (reach: DeviceSettings) => DeviceSettings): Promise<void> {
  return withLock(devicesFolder(places), () => {
    const settings = change(readDeviceSettings(places));
    if (settings.devices.length > 0 || settings.command) writeJson(deviceSettingsPath(places), settings);
    else rmSync(deviceSettingsPath(places), { force: true });
  });
}

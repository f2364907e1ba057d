import { exchange } from "../actions/devices/exchange";
import { pairDevice, setCommand, unpairDevice } from "../actions/devices/pairing";
import type { DeviceSettings } from "../protocol/devices/device-settings";
import { devicesInUse } from "../store/devices/in-use";
import { readDeviceSettings } from "../store/devices/device-settings";
import { placesOf, type Places } from "../store/projects/places";
import { findProject } from "./find-project";
import { letDevicesStart, takeStarts } from "./starting/devices";
import { carryOn } from "./starting/work";

/** The devices that answer for this computer. */
export type DeviceActions = {
  readDeviceSettings(): DeviceSettings;
  /** Gives the device's name. */
  pairDevice(code: string): Promise<string>;
  unpairDevice(name: string): Promise<unknown>;
  setCommand(command: string): Promise<void>;
  /** To switch it on is to agree to start every agent that the bridge is installed for. */
  letDevicesStart(on: boolean): Promise<void>;
  /** Takes the answers that have arrived, and publishes what needs the person in these projects. */
  exchangeWithDevices(projects: string[]): Promise<void>;
};

export function deviceActions(places: Places): DeviceActions {
  // The devices belong to the vault that the bridge is installed for, which may be another than this.
  const withInstalled = (): Places => ({ ...places, installedVault: placesOf({}, places.config).installedVault });
  return {
    readDeviceSettings: () => readDeviceSettings(places),
    pairDevice: (code) => pairDevice(withInstalled(), code),
    unpairDevice: (name) => unpairDevice(withInstalled(), name),
    setCommand: (command) => setCommand(places, command),
    letDevicesStart: (on) => letDevicesStart(withInstalled(), on),
    async exchangeWithDevices(names) {
      if (!devicesInUse(places)) return;
      const projects = names.map((name) => findProject(places, name));
      await exchange(withInstalled(), projects, (project, session) => carryOn(project, { session }, ""));
      await takeStarts(withInstalled());
    },
  };
}

// The person's own steps on the agent's computer. Only Obsidian and /pace lead here; the CLI does not.
import { ofKind } from "../../protocol/devices/note-text";
import { groupedCode, pairingCode, readCode } from "../../protocol/devices/signing";
import { refusal } from "../../protocol/refusal";
import {
  DEVICES_NEED_THIS_VAULT,
  NO_DEVICE,
  PAIRING_CODE_INCOMPLETE,
  PAIRING_CODE_UNKNOWN,
  WHICH_DEVICE,
} from "../../protocol/refusals/setup";
import { noteFiles, removeNote } from "../../store/devices/note-files";
import { changeDeviceSettings, readDeviceSettings } from "../../store/devices/device-settings";
import { log } from "../../store/projects/log";
import { vaultOf, type Places } from "../../store/projects/places";
import { allProjects } from "../../store/projects/project";
import { publish, servesVault } from "./publish";

/**
 * Gives the device's name. The code is never shown on the computer: the person brings it from the device's screen, so a
 * pairing note that anyone else wrote has nothing to be mistaken for.
 */
export async function pairDevice(places: Places, typed: string): Promise<string> {
  const code = readCode(typed);
  if (!code) throw refusal(PAIRING_CODE_INCOMPLETE);
  requireInstalledVault(places);

  const asking = noteFiles(vaultOf(places), "pairing").flatMap((file) =>
    ofKind(file.notes, "pairing").map(async (note) => ({ file, note, id: await pairingCode(note) })),
  );
  const matching = (await Promise.all(asking)).filter(({ id }) => id === code);
  if (!matching[0]) {
    throw refusal(PAIRING_CODE_UNKNOWN, { pairingCode: groupedCode(code) });
  }
  const { name, publicKey } = matching[0].note;
  await changeDeviceSettings(places, (settings) => {
    const others = settings.devices.filter(({ id }) => id !== code);
    return {
      ...settings,
      devices: [...others, { id: code, name: freeDeviceName(name, others), publicKey, pairedAt: Date.now() }],
    };
  });
  const paired = readDeviceSettings(places).devices.find(({ id }) => id === code)?.name ?? name;
  log(places, undefined, { kind: "answer", message: `The device "${paired}" was paired.` });
  await publish(places, allProjects(places));
  for (const { file } of matching) removeNote(file);
  return paired;
}

/** Gives the device's name. */
export async function unpairDevice(places: Places, typed: string): Promise<string> {
  requireInstalledVault(places);
  const { devices } = readDeviceSettings(places);
  const device = devices.find(({ name }) => sameDeviceName(name, typed));
  if (!device) {
    const names = devices.map(({ name }) => name);
    throw names.length > 0 ? refusal(WHICH_DEVICE, { names }) : refusal(NO_DEVICE);
  }
  await changeDeviceSettings(places, (settings) => ({
    ...settings,
    devices: settings.devices.filter(({ id }) => id !== device.id),
  }));
  log(places, undefined, { kind: "answer", message: `The device "${device.name}" was unpaired.` });
  await publish(places, []);
  return device.name;
}

/** An empty one is none. */
export function setCommand(places: Places, command: string): Promise<void> {
  return changeDeviceSettings(places, (settings) => ({ ...settings, command: command.trim() || undefined }));
}

function requireInstalledVault(places: Places): void {
  if (!servesVault(places)) throw refusal(DEVICES_NEED_THIS_VAULT);
}

/** Two phones may both be called "iPhone", and the record and /pace unpair must tell them apart. */
function freeDeviceName(wanted: string, others: { name: string }[]): string {
  let name = wanted;
  for (let number = 2; others.some((other) => sameDeviceName(other.name, name)); number++) name = `${wanted} ${number}`;
  return name;
}

function sameDeviceName(one: string, other: string): boolean {
  const plain = (name: string): string => name.normalize("NFKC").trim().toLowerCase().replaceAll("’", "'");
  return plain(one) === plain(other);
}

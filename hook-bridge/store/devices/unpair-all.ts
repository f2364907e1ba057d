import { isRefusal } from "../../protocol/refusal";
import { readInstall } from "../projects/install-id";
import { isVaultMissing, type Places } from "../projects/places";
import { changeDeviceSettings } from "./device-settings";
import { devicesInUse } from "./in-use";
import { changeLedger } from "./ledger";
import { keepNotes } from "./note-files";

/** For a bridge that is being removed. Nothing would take their answers, and none may count after a later install. */
export async function unpairAll(places: Places): Promise<void> {
  if (!devicesInUse(places)) return;
  const [{ vault }, computer] = [places, readInstall(places.data)?.id];
  try {
    await changeDeviceSettings(places, (settings) => ({ ...settings, devices: [] }));
    await changeLedger(places, (ledger) => {
      Object.assign(ledger, { open: [], progress: [] });
      if (vault !== undefined && computer !== undefined && !isVaultMissing(places)) keepNotes(vault, computer, []);
    });
  } catch (error) {
    // A damaged list must not keep the person from removing the bridge.
    if (!isRefusal(error)) throw error;
  }
}

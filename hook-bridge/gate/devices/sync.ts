// When the hooks deal with paired devices: between turns and while they wait, and never on a tool call.
import { devicesInUse } from "../../store/devices/in-use";
import type { Call } from "../call";

const ANSWERS_EVERY_MS = 1000;
/** For what changes with no hook running, such as an edit by hand. */
const PUBLISH_EVERY_MS = 15_000;

/** Takes the answers that have arrived, and publishes what needs the person in the session's project. */
export function syncDevices(call: Call): Promise<void> {
  return sync(call, { publishes: true });
}

/** For a hook that waits, to call as often as it polls. */
export function throttledDeviceSync(call: Call): () => Promise<void> {
  let [looked, published] = [0, 0];
  return async () => {
    const now = Date.now();
    if (now - looked < ANSWERS_EVERY_MS) return;
    const publishes = now - published > PUBLISH_EVERY_MS;
    looked = now;
    if (publishes) published = now;
    await sync(call, { publishes });
  };
}

async function sync(first: Call, { publishes }: { publishes: boolean }): Promise<void> {
  if (!devicesInUse(first.places)) return;
  const call = first.afresh();
  const project = publishes ? (call.sessionProject() ?? call.here()?.site.project) : undefined;
  await (await import("../../actions/devices/exchange")).exchange(call.places, project?.entry ? [project] : []);
}

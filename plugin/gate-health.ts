import { messageOf } from "../hook-bridge/protocol/refusal";
import type { Health } from "../hook-bridge/protocol/views/setup";
import { errorWords } from "./error-words";
import type { Host } from "./host";
import { Listeners } from "./listeners";

/** Whether the gate works, as last found by running it. */
export class GateHealth {
  /** Undefined until the first probe is back, and while there is a `failure`. */
  latest: Health | undefined;
  /** Why the last probe could not be made, such as a launcher that fails. */
  failure: string | undefined;
  probedAt = 0;
  private stamp: string | undefined;
  private readonly listeners = new Listeners();

  constructor(private readonly host: () => Promise<Host>) {}

  subscribe(listener: () => void): () => void {
    return this.listeners.add(listener);
  }

  /** Whether a file that the last probe depended on has changed since. */
  async isOutdated(): Promise<boolean> {
    return this.stamp !== undefined && this.stamp !== (await (await this.host()).healthStamp().catch(messageOf));
  }

  async probe(): Promise<Health> {
    const started = (this.probedAt = Date.now());
    const host = await this.host();
    this.stamp = await host.healthStamp().catch(messageOf);
    const show = (latest: Health | undefined, failure?: string): void => {
      if (started !== this.probedAt) return;
      Object.assign(this, { latest, failure });
      this.listeners.tell();
    };
    try {
      const health = await host.probeHealth();
      show(health);
      return health;
    } catch (error) {
      show(undefined, errorWords(error));
      throw error;
    }
  }
}

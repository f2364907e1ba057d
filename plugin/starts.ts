import type { ProjectView } from "../hook-bridge/protocol/views/project";
import type { Queue } from "../hook-bridge/protocol/schemas/starting";
import type { StartingView } from "../hook-bridge/protocol/views/starting";
import type { Host } from "./host";
import { Listeners } from "./listeners";

/** What this computer may start, and its queues, as last read. */
export class Starts {
  /** Undefined until the first reading is in. */
  latest: StartingView | undefined;
  private readonly listeners = new Listeners();

  constructor(private readonly host: () => Promise<Host>) {}

  subscribe(listener: () => void): () => void {
    return this.listeners.add(listener);
  }

  /** The person has started an agent from here before. */
  isInUse(): boolean {
    return this.latest?.agents.some(({ agreed }) => agreed) ?? false;
  }

  queueOf({ root }: ProjectView): Queue | undefined {
    return this.latest?.queues.find((queue) => queue.root === root);
  }

  async refresh(): Promise<StartingView> {
    const read = await (await this.host()).readStarting();
    const differs = JSON.stringify(read) !== JSON.stringify(this.latest);
    this.latest = read;
    if (differs) this.listeners.tell();
    return read;
  }
}

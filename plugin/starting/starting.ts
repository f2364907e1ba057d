import { Notice, type Plugin } from "obsidian";
import type { Control } from "../control";
import { errorWords } from "../error-words";
import { TEXT } from "./strings";

/** For what no file tells of, such as the end of a process. */
const RECHECK_MS = 5000;

/** Keeps the queues moving for as long as the plugin is loaded. */
export function addStarting(plugin: Plugin, control: Control): void {
  const { projects, starts } = control;
  let [isAdvancing, isDue, isUnloaded] = [false, false, false];
  const advance = async (): Promise<void> => {
    isDue = true;
    if (isAdvancing || projects.problem !== undefined) return;
    isAdvancing = true;
    while (isDue && !isUnloaded) {
      isDue = false;
      await control.inBackground(async (host) => {
        const before = starts.latest ?? (await starts.refresh());
        if (!starts.isInUse() || isUnloaded) return;
        await host.advanceQueues();
        if (isUnloaded) return;
        for (const { root, halted } of (await starts.refresh()).queues) {
          const wasRunning = before.queues.some((queue) => queue.root === root && !queue.halted);
          if (halted && wasRunning) new Notice(TEXT.halted(errorWords(halted)), 0);
        }
      });
    }
    isAdvancing = false;
  };
  plugin.register(() => (isUnloaded = true));
  plugin.register(projects.subscribe(() => void advance()));
  plugin.register(starts.subscribe(() => void advance()));
  plugin.registerInterval(window.setInterval(() => starts.latest?.queues[0] && void advance(), RECHECK_MS));
}

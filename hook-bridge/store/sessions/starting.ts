import { join } from "node:path";
import { startingSchema, type Starting } from "../../protocol/schemas/starting";
import { readOrEmpty } from "../files/disk";
import { writeJson } from "../files/durable";
import { readDisposable } from "../files/json-file";
import { withLock } from "../files/lock";
import type { Places } from "../projects/places";

/** A start takes less, unless the process that made it is gone. By then its session has been heard from, or never will be. */
const LONGEST_LAUNCH_MS = 180_000;

/** It also holds the output of the turns that are under way. */
export function startingFolder({ data }: Places): string {
  return join(data, "starting");
}

/** Losing it starts nothing: the queues are off, and the person is asked to agree again. */
export function readStarting(places: Places): Starting {
  const stored = readDisposable(readOrEmpty(pathOf(places)), startingSchema) ?? startingSchema.parse({});
  return { ...stored, launching: stored.launching.filter(({ at }) => Math.abs(Date.now() - at) < LONGEST_LAUNCH_MS) };
}

/** `change` alters it in place, under the lock. */
export function changeStarting<Result>(places: Places, change: (starting: Starting) => Result): Promise<Result> {
  return withLock(startingFolder(places), () => {
    const starting = structuredClone(readStarting(places));
    const before = JSON.stringify(starting);
    const result = change(starting);
    if (JSON.stringify(starting) !== before) writeJson(pathOf(places), starting);
    return result;
  });
}

function pathOf(places: Places): string {
  return join(startingFolder(places), "starting.json");
}

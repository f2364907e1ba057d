// Hints in a project that is off are noted in this computer's data, since nothing may be created in the store for it.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ifWritable } from "../files/disk";
import type { Places } from "../projects/places";
import { fileNameOf } from "./sessions";

export function hintsFolder({ data }: Places): string {
  return join(data, "hinted");
}

/** True the first time that it is asked for this key. */
export function firstHint(places: Places, key: string): boolean {
  const noted = join(hintsFolder(places), fileNameOf(key));
  if (existsSync(noted)) return false;
  ifWritable(() => {
    mkdirSync(hintsFolder(places), { recursive: true });
    writeFileSync(noted, "");
  });
  return true;
}

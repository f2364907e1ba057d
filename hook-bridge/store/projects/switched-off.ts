// A copy, in this computer's data, of which projects are switched off. It keeps them off while the store is out of reach.
import { existsSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { digestOf } from "../../protocol/words";
import { ifWritable } from "../files/disk";
import { writeDisposable } from "../files/json-file";
import type { Project } from "./project";

function notePath(data: string, root: string): string {
  return join(data, "switched-off", `${basename(root).slice(0, 40)}-${digestOf(root)}.json`);
}

export function wasSwitchedOff(data: string, root: string): boolean {
  return existsSync(notePath(data, root));
}

export function noteSwitch({ places: { data }, root, entry }: Project): void {
  const off = entry?.switched === "off";
  if (off === wasSwitchedOff(data, root)) return;
  ifWritable(() => (off ? writeDisposable(notePath(data, root), { root }) : rmSync(notePath(data, root))));
}

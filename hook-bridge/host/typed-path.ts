import { isAbsolute, join, resolve } from "node:path";
import { refusal } from "../protocol/refusal";
import { NOT_A_FULL_PATH } from "../protocol/refusals/projects";
import type { Places } from "../store/projects/places";

/** A path as people type or paste it: perhaps in quotes, or from `~`. It may be relative only if there is a `base`. */
export function typedPath({ home }: Places, typed: string, base?: string): string {
  const path = typed.trim().replace(/^(["'])(.*)\1$/, "$2");
  if (/^~(?:[\\/]|$)/.test(path)) return join(home, path.slice(1));
  if (base === undefined && !isAbsolute(path)) throw refusal(NOT_A_FULL_PATH, { path });
  return resolve(base ?? "", path);
}

// Finds the notes, and tells without reading them whether any has changed. It runs at every SessionStart.
import { readdirSync, statSync, type Stats } from "node:fs";
import { entriesOf, hasCode, realPath } from "../disk";

/** `stamp` changes when the file does. */
export type Visit = (path: string, stamp: number, savedAt: number) => void;

/** The names that the two folders have in this vault, where they exist. */
export function noteFolders(vault: string): string[] {
  return entriesOf(vault)
    .map(({ name }) => name)
    .filter((name) => /^(?:knowledge|thoughts)$/i.test(name));
}

/** Returns a number that changes when any note is added, edited, renamed or removed. */
export function listNotes(vault: string, visit?: Visit): number {
  const now = Date.now();
  const folders = noteFolders(vault);
  const seen = new Set<string>();
  let whole = 0;
  for (const folder of folders) {
    const real = realPath(`${vault}/${folder}`);
    if (seen.has(real)) continue;
    seen.add(real);
    whole = mix(whole, hashOf(folder));
    for (const name of namesIn(real)) {
      const stats = name.startsWith(".") ? undefined : statsOf(`${real}/${name}`);
      if (stats?.isDirectory()) folders.push(`${folder}/${name}`);
      else if (stats?.isFile() && /^(?!(?:readme|claude)\.md$).*\.md$/i.test(name)) {
        const stamp = stampOf(stats, now);
        whole = mix(mix(whole, stamp), hashOf(name));
        visit?.(`${folder}/${name}`, stamp, stats.mtimeMs);
      }
    }
  }
  return whole;
}

/** A second edit within the clock's tick would leave the times as they are, so a fresh file matches no stamp. */
function stampOf({ size, mtimeMs, ctimeMs }: Stats, now: number): number {
  const fresh = Math.abs(now - ctimeMs) < (ctimeMs % 1000 === 0 ? 2000 : 25);
  return mix(mix(mix(0, size), mtimeMs), fresh ? Math.random() * 2 ** 32 : ctimeMs);
}

function mix(hash: number, value: number): number {
  return Math.imul(hash ^ (hash >>> 15) ^ value, 0x2c1b3c6d) + 1;
}

function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return hash;
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR", "EACCES", "EPERM", "ELOOP")) return [];
    throw error;
  }
}

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR", "EACCES", "EPERM", "ELOOP")) return undefined;
    throw error;
  }
}

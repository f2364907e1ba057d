import type { LoggedWrite } from "../../schemas/work";

const EXECUTE = 0o111;

/**
 * The permission bits of a file once `writes` are taken back. Those that somebody has set since stay.
 * `present` is undefined for a file that is not there, and `mode` is git's for the content that it gets.
 */
export function permissionsWithout(writes: LoggedWrite[], present: number | undefined, mode: string): number {
  let bits = present;
  for (const { before, after } of writes.toReversed()) {
    const isFile = before?.mode.startsWith("100");
    if (isFile && (bits === undefined || bits === after?.permissions)) bits = before?.permissions ?? bits;
  }
  bits ??= 0o644;
  const isExecutable = mode === "100755";
  if (isExecutable === Boolean(bits & 0o100)) return bits;
  // Whoever may read it may run it.
  return isExecutable ? bits | ((bits >> 2) & EXECUTE) : bits & ~EXECUTE;
}

// Compiling the bridge takes longer than running it, so the bytecode of the functions that ran is kept beside each part.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { Script } from "node:vm";

/** A call that takes another way compiles more. This share of calls looks whether it did, which takes milliseconds. */
const RENEWING_SHARE = 1 / 32;

/** There is a cache for each `kind` of call, since loading bytecode that will not run is most of what a cache costs. */
export function compile(filename: string, kind: string | undefined): Script {
  // The build writes ASCII, which is read quickest this way.
  const source = readFileSync(filename).toString("latin1");
  if (kind === undefined) return new Script(source, { filename });
  const cache = `${filename}.${process.version}-${process.arch}-${kind}`;
  const cachedData = readBytecode(cache);
  const script = new Script(source, { filename, cachedData });
  const known = cachedData && !script.cachedDataRejected ? cachedData.length : 0;
  if (known === 0 || Math.random() < RENEWING_SHARE) {
    process.once("exit", () => {
      const bytecode = script.createCachedData();
      if (bytecode.length > known) writeBytecode(cache, bytecode);
    });
  }
  return script;
}

/**
 * V8 checks that bytecode is its own, but runs it damaged or not. So the cache holds it twice, and the halves must
 * agree. That takes microseconds, where loading a library for a checksum would take much of what the cache saves.
 */
function readBytecode(cache: string): Buffer | undefined {
  let bytes: Buffer;
  try {
    bytes = readFileSync(cache);
  } catch {
    return undefined;
  }
  const half = bytes.subarray(0, bytes.length >> 1);
  return half.length > 0 && half.equals(bytes.subarray(half.length)) ? half : undefined;
}

/** A reader that comes too early finds halves that differ. Of two writers, the second finds the file there. */
function writeBytecode(cache: string, bytecode: Buffer): void {
  try {
    rmSync(cache, { force: true, recursive: true });
    writeFileSync(cache, Buffer.concat([bytecode, bytecode]), { flag: "wx" });
  } catch {
    // Without a cache, as on a full or read-only disk, a call is slower and no less right.
  }
}

// Loads the bridge's parts, each through its cached bytecode.
import type { Readable, Writable } from "node:stream";
import { compile } from "./bytecode";
import type { Runtime } from "./runtime";

/** The build's own folder of parts. Its files never change. */
declare const PARTS_FOLDER: string;

/** Each function takes the folder that holds the entries, and returns the exit code. */
export interface Bridge {
  runHook: (folder: string) => Promise<number>;
  runCli: (folder: string) => Promise<number>;
  runHost: (folder: string, pipes: { input: Readable; output: Writable }) => Promise<number>;
}

type Part = (module: { exports: object }, exports: object, require: (id: string) => unknown, runtime: Runtime) => void;

/** Most calls use none of these, and each takes a millisecond or more to load. */
const SLOW_BUILTINS = ["node:child_process", "node:crypto", "node:os"];

/** `kind` names the bytecode of the parts. Without one, none is kept. */
export function loadBridge(runtime: Runtime, kind: string | undefined): Bridge {
  const loaded = new Map<string, object>();
  const load = (id: string): object => {
    const exports = loaded.get(id) ?? (id.startsWith(".") ? run(id) : process.getBuiltinModule(id));
    if (!exports) throw new Error(`Node has no module "${id}".`);
    loaded.set(id, exports);
    return exports;
  };
  const require = (id: string): object =>
    id.startsWith(".") || SLOW_BUILTINS.includes(id) ? onFirstUse(() => load(id)) : load(id);
  const run = (file: string): object => {
    const module = { exports: {} };
    const part = compile(`${__dirname}/${PARTS_FOLDER}/${file}`, kind).runInThisContext() as Part;
    part(module, module.exports, require, runtime);
    return module.exports;
  };
  return run("main.cjs") as Bridge;
}

/** A module that is loaded when one of its exports is first read, which synchronous code cannot do with `import()`. */
function onFirstUse(load: () => object): object {
  return new Proxy({}, { get: (_, name): unknown => Reflect.get(load(), name), ownKeys: () => Object.keys(load()) });
}

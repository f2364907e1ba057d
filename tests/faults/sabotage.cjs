// Preloaded with --require. SABOTAGE is "kill:N" or "full:N", to strike at the Nth write, or "save:FILE" for a person
// who saves that file while its new text is being flushed. A write that is struck gets halfway.
const fs = process.getBuiltinModule("node:fs");
const { basename } = process.getBuiltinModule("node:path");

const [, mode, argument] = /^(\w+):(.*)$/.exec(process.env.SABOTAGE);
const { writeFileSync, rmSync } = fs;
/** Whether a cache is written depends on the clock, so those writes are not counted. */
const CACHE = /\.cjs\.v|\/\.?(?:board|entries)\.json\.|\/summaries\//;
let writes = 0;

function strike() {
  fs.writeSync(2, "Struck.\n");
  if (mode === "kill") process.kill(process.pid, "SIGKILL");
  throw Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC" });
}

// appendFileSync goes through this too.
fs.writeFileSync = (path, text, options) => {
  if (mode === "save") {
    const isDraft = basename(path).startsWith(`.${basename(argument)}.`);
    if (isDraft && ++writes === 1) writeFileSync(argument, "Typed just now.\n", { flag: "a" });
  } else if (!CACHE.test(path) && ++writes >= Number(argument)) {
    writeFileSync(path, text.slice(0, text.length / 2), options);
    strike();
  }
  writeFileSync(path, text, options);
};

fs.rmSync = (path, options) => {
  if (mode === "kill" && fs.existsSync(path) && ++writes >= Number(argument)) strike();
  rmSync(path, options);
};

// What the desktop plugin starts. It lives long, so it keeps no bytecode.
import { ownProcess } from "../own-process";
import { loadBridge } from "../parts";

void loadBridge(ownProcess(), undefined)
  .runHost(__dirname, { input: process.stdin, output: process.stdout })
  .then((code) => process.exit(code));

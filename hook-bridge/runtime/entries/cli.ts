// The npm package's `pace`. It keeps no bytecode, since the package's folder is not ours to write.
import { startCli } from "../start-cli";

startCli(undefined);

// The installed `pace`.
import { startCli } from "../start-cli";

startCli("cli");

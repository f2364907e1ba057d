import { readOptions } from "./options";
import type { Program, Programs } from "./run";

const writesNothing: Program = () => undefined;

/** A program that only reads until it is given one of `options`. */
function readsUnless(options: string): Program {
  return ({ args, files }) => {
    if (readOptions(args).has(options)) files.loseTrack();
  };
}

export const READERS: Programs = {
  "ls stat file du df realpath readlink which whereis type hash test [ lsof": writesNothing,
  "head tail less more nl tac rev wc cut tr paste join comm column fold fmt expand seq expr bc yes": writesNothing,
  "grep egrep fgrep zgrep zcat ag diff cmp jq od hexdump strings": writesNothing,
  "md5 md5sum shasum sha1sum sha256sum sha512sum cksum": writesNothing,
  "date uname hostname whoami id groups uptime free nproc printenv locale tty ps pgrep jobs": writesNothing,
  "sleep wait kill exit return break continue shopt umask ulimit dirs clear": writesNothing,
  // What it writes is its own business: the artifacts, the store, and the checks that a person approved.
  pace: writesNothing,
  rg: readsUnless("pre"),
  fd: readsUnless("x X exec exec-batch"),
  "tree base64": readsUnless("o output"),
};

// One bash runs all the commands, so that folders, variables, functions and background jobs carry over as in a script.
import { randomUUID } from "node:crypto";
import { failureFunctions, withEveryFailure } from "../../../protocol/shell/every-failure";
import { withTruePipelines } from "../../../protocol/shell/pipelines";
import { shellWord } from "../../../protocol/words";
import { PLATFORM } from "../../files/disk";
import { endingOf, type CheckShell, type ShellOptions } from "./check-shell";
import { startGroup, type ProcessGroup } from "./process-group";

/**
 * Descriptors 8 and 9 carry our reports on the output's own pipe, so they arrive after it, wherever a command sends its
 * output. With CDPATH, `cd api && …` and `cd web && …` both work: a folder that is not here is looked for in the root.
 */
const PROLOGUE = 'exec 2>&1 9>&1; set -o pipefail; unset CDPATH; CDPATH=":$PWD"';

/**
 * What Node gives a child for a pipe is a socket. In a sandbox that forbids sockets, a check that is itself run by Node
 * prints nothing to one. The `cat` is a job of its own, so it outlives the shell's group and loses no last words.
 */
const REAL_PIPE = "exec > >(set -m; command -p cat <&0 &); ";

export function bashShell(bash: string, { cwd, env, onOutput }: ShellOptions): CheckShell {
  const isBash = /bash/i.test(bash);
  const prologue = (isBash && PLATFORM === "linux" ? REAL_PIPE : "") + PROLOGUE;
  const mark = `\0${randomUUID()}`;
  let group: ProcessGroup | undefined;
  let stopping = false;
  let onReport: (exitCode: number | null) => void = () => undefined;
  /** After `exit` or a time-out has ended the shell, this takes the next one to the same folder and environment. */
  let resumption = ":";
  /** The statuses of what has failed inside the command that is running. */
  let failures: number[] = [];
  const functions = failureFunctions(`printf '\\0%s%s\\0%s' ${mark.slice(1)} "$1" ${mark.slice(1)} >&8`);

  function start(): ProcessGroup {
    const reader = reportReader(mark, onOutput, ([status = "", folder, exports = ""]) => {
      if (folder === undefined) return void failures.push(Number(status));
      resumption = `${exports}\ncd ${shellWord(folder)}`;
      if (!stopping) onReport(Number(status));
    });
    const started = startGroup([bash, ...(isBash ? ["--norc"] : []), "-s"], { cwd, env }, reader.add);
    stopping = false;
    started.input.write(`${prologue}\n${functions}\neval ${shellWord(resumption)} 2>/dev/null\n`);
    void started.closed.then((exitCode) => {
      reader.flush();
      group = undefined;
      onReport(exitCode);
    });
    return started;
  }

  // The braces keep the environment out of the output under `set -x`.
  const report = `{ printf '\\0%s%s\\0%s\\0%s\\0%s' ${mark.slice(1)} "$?" "$PWD" "$(export -p)" ${mark.slice(1)} >&9; } 2>/dev/null`;
  return {
    run(command) {
      group ??= start();
      failures = [];
      group.input.write(
        `eval ${shellWord(withTruePipelines(withEveryFailure(command)))} </dev/null 8>&9 9>&-; ${report}\n`,
      );
      return new Promise((resolve) => (onReport = (exitCode) => resolve(endingOf(exitCode, failures))));
    },
    stop() {
      stopping = true;
      group?.stop();
    },
    async close() {
      group?.input.end();
      await group?.closed;
    },
  };
}

/** Parts the output from the reports in it. A report is fields with NUL between them, and `mark` on both sides. */
function reportReader(
  mark: string,
  onOutput: (text: string) => void,
  onReport: (fields: string[]) => void,
): { add: (text: string) => void; flush: () => void } {
  let unread = "";
  let inReport = false;
  const pass = (length: number): void => {
    if (length > 0) onOutput(unread.slice(0, length));
    unread = unread.slice(length);
  };
  return {
    add(text) {
      unread += text;
      for (let at = unread.indexOf(mark); at >= 0; at = unread.indexOf(mark)) {
        const before = unread.slice(0, at);
        unread = unread.slice(at + mark.length);
        if (inReport) onReport(before.split("\0"));
        else if (before !== "") onOutput(before);
        inReport = !inReport;
      }
      const partOfMark = unread.indexOf("\0", unread.length - mark.length);
      if (!inReport) pass(partOfMark < 0 ? unread.length : partOfMark);
    },
    flush: () => pass(inReport ? 0 : unread.length),
  };
}

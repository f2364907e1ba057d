import { baseName } from "../../paths";
import type { Arg } from "../effects";
import { readOptions } from "./options";
import type { Program, Programs, Run } from "./run";

/** `-` is the standard output. */
function save(run: Run, targets: (Arg | undefined)[]): void {
  for (const target of targets) if (target?.text !== "-") run.write(target, "replace");
}

const outputOption =
  (names: string, valued: string): Program =>
  (run) =>
    save(run, readOptions(run.args, { valued: `${names} ${valued}` }).values(names));

const secondOperand =
  (valued: string): Program =>
  (run) =>
    save(run, [readOptions(run.args, { valued }).operands[1]]);

function remoteNames(operands: Arg[]): Arg[] {
  const addresses = operands.filter(({ text, known }) => !known || text.includes("://"));
  return addresses.map(({ text, known }) => ({ text: baseName(text.split(/[?#]/)[0] ?? ""), known }));
}

function curl(run: Run): void {
  const logs = "D dump-header c cookie-jar trace stderr";
  const valued = `o output output-dir ${logs} A b C d e E F H K m r T u U w x X y Y z data data-raw header request`;
  const { operands, has, value, values } = readOptions(run.args, { valued });
  if (has("K config J remote-header-name")) run.files.loseTrack();
  save(run, values(logs));
  const named = has("O remote-name remote-name-all") ? remoteNames(operands) : [];
  save(run.apart(value("output-dir")), [...values("o output"), ...named]);
}

function wget(run: Run): void {
  const valued = "O output-document o output-file P directory-prefix e i t T U w";
  const { operands, has, value, values } = readOptions(run.args, { valued });
  save(run, values("O output-document o output-file"));
  if (has("O output-document spider")) return;
  // The server and the files already there have a say in the name.
  run.files.loseTrack();
  save(run.apart(value("P directory-prefix")), remoteNames(operands));
}

function touch(run: Run): void {
  const { operands, has } = readOptions(run.args, { valued: "d date r reference t" });
  if (has("c no-create")) return;
  for (const operand of operands) {
    const path = run.locate(operand);
    if (!run.files.kind(path)) run.write(operand, "append", "");
  }
}

/** Programs that write the files that their arguments name. */
export const WRITERS: Programs = {
  touch,
  curl,
  wget,
  "sort shuf": outputOption("o output", "k t S T"),
  iconv: outputOption("o output", "f t"),
  uniq: secondOperand("f s w"),
  xxd: secondOperand("c g l o s n"),
  truncate(run) {
    const { operands, value } = readOptions(run.args, { valued: "s size r reference" });
    const emptied = value("s size")?.text === "0";
    for (const operand of operands) run.write(operand, emptied ? "replace" : "edit", emptied ? "" : undefined);
  },
  dd(run) {
    for (const { text, known } of run.args) {
      if (text.startsWith("of=")) run.write({ text: text.slice("of=".length), known }, "replace");
      else if (!known && !/^\w+=/.test(text)) run.files.loseTrack();
    }
  },
  sponge(run) {
    const { operands, has } = readOptions(run.args);
    run.write(operands[0], has("a") ? "append" : "replace", run.stdin());
  },
};

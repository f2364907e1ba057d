import { literal, SILENT, type Stream } from "../effects";
import { POSITIONALS } from "../scope";
import { readOptions } from "./options";
import type { Programs, Run } from "./run";

/** The folder stack lives in the scope, under names that no variable can have. */
const STACK = " stack";
const stackSize = ({ scope }: Run): number => Number(scope.get(STACK)?.[0] ?? 0);

function changeFolder(run: Run): Stream {
  const [target] = readOptions(run.args).operands;
  const named = !target ? "HOME" : target.text === "-" ? "OLDPWD" : undefined;
  run.scope.moveTo(run.locate(named ? literal(run.scope.get(named)?.[0] ?? "") : target));
  return SILENT;
}

function forget({ args, scope }: Run): void {
  for (const { text } of args) scope.set(text, undefined);
}

/** Builtins that change the shell's folder or variables. */
export const BUILTINS: Programs = {
  cd: changeFolder,
  pushd(run) {
    const size = stackSize(run) + 1;
    run.scope.set(STACK, String(size));
    run.scope.set(STACK + size, run.scope.cwd);
    run.scope.moveTo(/^[+-]/.test(run.args[0]?.text ?? "") ? undefined : run.locate(run.args[0]));
  },
  popd(run) {
    const size = stackSize(run);
    run.scope.moveTo(run.args.length === 0 ? run.scope.get(STACK + size)?.[0] : undefined);
    run.scope.set(STACK, String(size - 1));
  },
  "read unset mapfile readarray getopts": forget,
  let: ({ args, scope }) => args.forEach(({ text }) => scope.set(/\w+/.exec(text)?.[0] ?? "", undefined)),
  shift: ({ args, scope }) => scope.set(POSITIONALS, args.length === 0 ? scope.get(POSITIONALS)?.slice(1) : undefined),
  set({ args, scope }) {
    if (args.some(({ text }) => text === "--") || /^[^+-]/.test(args[0]?.text ?? "")) scope.set(POSITIONALS, undefined);
    return SILENT;
  },
  // Their assignments are syntax, and are made before they run.
  "export declare typeset local readonly": () => SILENT,
  ": true false": () => SILENT,
};

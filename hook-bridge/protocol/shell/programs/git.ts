import { literal, UNKNOWN, type Arg, type Stream } from "../effects";
import { readOptions } from "./options";
import { checkoutAround, gitApply } from "./patches";
import type { Programs, Run } from "./run";
import { transfer } from "./transfers";

export const GIT_OPTIONS = { valued: "C c git-dir work-tree namespace", leading: true };

const LEAVES_FILES = /^(status|diff|log|show|add|commit|branch|tag|fetch|push|grep|blame|rev-parse|ls-files)$/;
const RESTORES =
  /^(checkout|switch|restore|reset|stash|merge|rebase|pull|cherry-pick|revert|clean|submodule|bisect|clone|worktree) /;
const ONLY_NAMES =
  /^((checkout (-q )?-q?[bB]|switch (-q )?-q?[cC]) \S+$|(stash|worktree) (list|show)|reset(?!.* --(hard|merge|keep)))/;
const MERGES = /^(merge|rebase|pull)$/;
const PICKS = /^(cherry-pick|revert)$/;
const UNSTASHES = /^stash (pop|apply|branch)/;

function remove(run: Run, args: Arg[]): void {
  const { operands, has } = readOptions(args, { valued: "pathspec-from-file" });
  if (has("cached n dry-run")) return;
  if (has("pathspec-from-file")) run.files.loseTrack();
  for (const operand of operands) {
    const path = run.locate(operand);
    if (path !== undefined && run.files.kind(path) === "folder") {
      if (has("r")) run.files.removeFolder(path);
    } else if (run.files.kind(path) || (operand.known && !/[*?[]/.test(operand.text))) run.files.remove(path);
    // git expands a quoted pattern itself.
    else run.writeUnnamed(operand);
  }
}

function move(run: Run, args: Arg[]): void {
  const { operands, has } = readOptions(args);
  const destination = operands.pop();
  if (destination?.known === false) run.files.loseTrack();
  if (destination && !has("n dry-run")) transfer(run, operands, destination, "move");
}

/** To take files from a commit other than HEAD is to write them. */
function takeFrom(run: Run, source: Arg | undefined, paths: Arg[]): void {
  run.files.stirred = true;
  if (!source || /^(HEAD|@)$/.test(source.text) || paths.length === 0) return;
  run.files.routine.add("pick");
  for (const operand of paths) {
    const path = run.locate(operand);
    if (run.files.isFolder(path)) run.writeUnnamed(literal(`${operand.text}/*`));
    else if (path !== undefined && !/[*?[]|^:/.test(operand.text)) run.write(operand, "replace");
    else run.writeUnnamed(operand);
  }
}

function checkout(run: Run, args: Arg[]): void {
  const { operands, has } = readOptions(args, { valued: "b B orphan pathspec-from-file" });
  const [first, ...paths] = operands;
  const dashes = args.findIndex(({ text }) => text === "--");
  const startsWithCommit = dashes < 0 ? !run.files.kind(run.locate(first)) : operands.length > args.length - dashes - 1;
  takeFrom(run, startsWithCommit && !has("b B orphan ours theirs") ? first : undefined, paths);
}

function restore(run: Run, args: Arg[]): void {
  const { operands, has, value } = readOptions(args, { valued: "s source pathspec-from-file" });
  takeFrom(run, has("S staged") && !has("W worktree") ? undefined : value("s source"), operands);
}

const WRITING_VERBS = new Map(
  Object.entries({ apply: gitApply, am: gitApply, rm: remove, mv: move, checkout, restore }),
);

/** Apart from the verbs above, git only moves between states that are already recorded. */
function git(outer: Run): Stream {
  const { operands, values } = readOptions(outer.args, GIT_OPTIONS);
  const run = outer.apart();
  for (const folder of values("C")) run.scope.moveTo(run.locate(folder));
  const [verb, ...args] = operands;
  const writes = WRITING_VERBS.get(verb?.text ?? "");
  if (verb?.known === false) run.files.loseTrack();
  else if (writes) writes(run, args);
  else if (!LEAVES_FILES.test(verb?.text ?? "")) run.files.stirred = true;
  const words = operands.map(({ text }) => text).join(" ");
  const { routine } = run.files;
  if (verb?.text === "commit") routine.add("commit");
  else if (RESTORES.test(`${words} `) && !ONLY_NAMES.test(words)) {
    routine.add("restore");
    if (MERGES.test(verb?.text ?? "")) routine.add("merge");
    if (PICKS.test(verb?.text ?? "")) routine.add("pick");
    if (verb?.text === "stash" && !routine.has("stash")) routine.add(UNSTASHES.test(words) ? "unstash" : "stash");
  }
  const printsTop = words === "rev-parse --show-toplevel";
  return printsTop ? () => checkoutAround(run)?.concat("\n") : UNKNOWN;
}

/** Jujutsu, in a checkout that it shares with git. */
function jj({ args, files }: Run): void {
  const words = readOptions(args, { valued: "R repository m message" }).operands.map(({ text }) => text);
  files.loseTrack();
  if (/^(commit|ci|squash|split|new)$/.test(words[0] ?? "")) files.routine.add("commit");
  if (/^(rebase|edit|next|prev|undo|abandon|new .|git fetch)/.test(words.join(" "))) files.routine.add("restore");
}

export const GIT: Programs = { git, jj };

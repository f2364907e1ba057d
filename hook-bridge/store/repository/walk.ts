import { join } from "node:path";
import { entriesOf } from "../files/disk";

const DEPENDENCIES = /^(?:node_modules|bower_components|vendor|venv|site-packages|__pycache__|target|dist|build|Pods)$/;
/** The dot-folders of version control, of caches and of editors. */
const TOOLS_OWN = /^\.(?:git|hg|svn|jj|pace|obsidian|idea|venv|tox|next|nuxt|turbo|gradle|terraform|.*cache)$/;

/** The files below a folder, nearest first, without dot-folders, dependencies and other repositories. */
export function* walk(root: string, mostEntries: number): Generator<string> {
  const queue = [root];
  for (const folder of queue) {
    const entries = entriesOf(folder);
    if (folder !== root && entries.some(({ name }) => name === ".git")) continue;
    for (const entry of entries) {
      if (mostEntries-- === 0) return;
      if (entry.isFile()) yield join(folder, entry.name);
      else if (entry.isDirectory() && !entry.name.startsWith(".") && !DEPENDENCIES.test(entry.name)) {
        queue.push(join(folder, entry.name));
      }
    }
  }
}

/** What git's status would say of a folder that has no git. */
export function listWithoutGit(root: string): { untracked: string[]; ignored: string[] } {
  const [untracked, ignored]: [string[], string[]] = [[], []];
  const queue = [""];
  for (const folder of queue) {
    const entries = entriesOf(join(root, folder));
    if (folder !== "" && entries.some(({ name }) => name === ".git")) {
      ignored.push(folder);
      continue;
    }
    for (const entry of entries) {
      const path = folder === "" ? entry.name : `${folder}/${entry.name}`;
      if (entry.isDirectory())
        (DEPENDENCIES.test(entry.name) || TOOLS_OWN.test(entry.name) ? ignored : queue).push(path);
      else if (entry.isFile() || entry.isSymbolicLink()) untracked.push(path);
    }
  }
  return { untracked, ignored };
}

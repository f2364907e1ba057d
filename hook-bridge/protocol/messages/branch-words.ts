// A closed change's branch in a few words, for the terminal and the screens.
import type { BranchState } from "../schemas/filing";
import type { Language } from "../schemas/settings";

const en = {
  merged: (into: string, commit: string) => `merged into ${into} as ${commit}`,
  committed: (commit: string) => `committed as ${commit}`,
  unmerged: "not merged",
};

const zh: typeof en = {
  merged: (into, commit) => `已由 ${commit} 合并到 ${into}`,
  committed: (commit) => `已提交为 ${commit}`,
  unmerged: "未合并",
};

export function shortCommit(commit: string): string {
  return commit.slice(0, 12);
}

/** Empty where it is not known. */
export function mergeText({ branch, merged, unmerged }: BranchState, language: Language): string {
  const words = { en, zh }[language];
  if (!merged) return unmerged ? words.unmerged : "";
  const commit = shortCommit(merged.commit);
  return merged.into === branch ? words.committed(commit) : words.merged(merged.into, commit);
}

export function branchText(state: BranchState, language: Language): string {
  return [state.branch, mergeText(state, language)].filter(Boolean).join(", ");
}

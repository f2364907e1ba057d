import { translated } from "../language";

export const CHECKS_TEXT = translated(
  {
    isNew: "New",
    failedBefore: "Failed before",
    unloaded: "Did not load",
    wholeOutput: "Whole output",
    noOutput: "It printed nothing.",
    notKept: "Its output is no longer kept on this computer.",
    waivedBefore: (reason: string) => `You waived exactly these failures before: ${reason}`,
  },
  {
    isNew: "新的失败",
    failedBefore: "此前已失败",
    unloaded: "未能加载",
    wholeOutput: "完整输出",
    noOutput: "没有任何输出。",
    notKept: "这台电脑上已不再保留它的输出。",
    waivedBefore: (reason: string) => `你此前豁免过完全相同的失败：${reason}`,
  },
);

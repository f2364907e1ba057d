import { translated } from "../../language";

export const TEXT = translated(
  {
    dismiss: "Dismiss",
    sendAndResume: "Send and resume",
    inTerminal: (agent: string) => `Answer this in ${agent}'s terminal.`,
    hearsLater: (agent: string) => `${agent} cannot be woken from here now. It gets your answer with its next prompt.`,
    finished: "Finished",
    dismissAll: "Dismiss all",
    dismissOne: (title: string) => `Dismiss ${title}`,
  },
  {
    dismiss: "忽略",
    sendAndResume: "发送并恢复会话",
    inTerminal: (agent) => `请在 ${agent} 的终端中答复。`,
    hearsLater: (agent) => `现在无法从这里唤醒 ${agent}。它会在下一条消息时收到你的答复。`,
    finished: "已完成",
    dismissAll: "全部忽略",
    dismissOne: (title) => `忽略 ${title}`,
  },
);

import type { Translation } from "../../hook-bridge/protocol/refusals/catalog";
import type * as english from "../../hook-bridge/protocol/refusals/starting";

export const STARTING: Translation<typeof english> = {
  "unasked-by-rules": ({ agent }) =>
    `${agent} 会直接编辑文件，并运行 \`pace\`、已批准的检查，以及它自身或你的设置所允许的命令。其余操作会在“待你处理”中询问。`,
  "unasked-in-sandbox": ({ agent }) =>
    `${agent} 会在它的沙箱内直接编辑文件、运行任何命令。沙箱可以写入工作目录和临时文件夹。`,
  "start-not-agreed": ({ agent }) => `你还没有在这台电脑上同意由 Obsidian 启动 ${agent}。`,
  "not-gated-here": ({ project }) => `${project} 的门禁已关闭、已暂停或未关联本机仓库，因此不会启动代理。`,
  "agent-not-gated": ({ agent }) => `${agent} 不会运行门禁，因此没有启动。请在 PACE Control 的设置中修复桥接程序。`,
  "no-client": ({ agent, program }) =>
    `找不到 ${agent}：你的 shell 的 PATH 中没有 \`${program}\`。请安装它，或把它所在的文件夹加入 PATH，然后重启 Obsidian。`,
  "not-signed-in": ({ agent }) => `${agent} 尚未登录。请在终端里启动它一次并登录，然后重试。`,
  "folder-untrusted": ({ agent, program, folder }) =>
    `${agent} 还不信任 ${folder}。请在终端里于该目录运行一次 \`${program}\` 并确认信任，然后重试。`,
  "rate-limited": ({ agent }) => `${agent} 已达到你的套餐的用量限制。请在限制重置后继续。`,
  "out-of-credit": ({ agent }) => `${agent} 因额度不足被拒绝。请检查账户的账单，然后继续。`,
  "turn-failed": ({ agent, why }) => `${agent} 无法连接它的模型（${why}）。点“继续”可重试。`,
  "client-failed": ({ agent, why }) => `${agent} 没有按要求执行（${why}）。请确认它是最新版本，并且能在终端里运行。`,
  "hooks-silent": ({ agent }) =>
    `${agent} 没有运行 PACE 的任何钩子，因此会话已被停止。请在终端里于该目录启动它一次，看看它询问什么。`,
  "session-held": ({ agent }) => `该 ${agent} 会话已在别处打开，无法从这里联系。请在那里让它继续，或先退出它。`,
  "no-session-to-stop": () => "该会话没有在后台运行。",
  "nothing-to-continue": ({ id }) => `${id} 目前没有可交给代理的工作：它已结束，或仍在等待。`,
  "already-starting": ({ id }) => `已经在为 ${id} 启动会话。`,
  "too-many-running": ({ most }) =>
    `同时工作的会话已达上限（${most} 个）。请等待或停止其中一个，或在 PACE Control 的设置中调高上限。`,
  "empty-request": () => "请写明要代理规划什么。",
  "device-may-not-start": () => "从设备启动的功能未开启，或此后被关闭过。请在电脑上 PACE Control 的设置中开启。",
  "start-expired": () => "它在写下一天之后才到达电脑，或者某台设备的时钟不准。请重新发送。",
};

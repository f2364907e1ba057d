import type { Translation } from "../../hook-bridge/protocol/refusals/catalog";
import type * as english from "../../hook-bridge/protocol/refusals/setup";
import { chineseList } from "../../hook-bridge/protocol/words";

export const SETUP: Omit<Translation<typeof english>, "install-problems"> = {
  "unknown-agent": ({ id, known }) => `没有名为“${id}”的代理。本版本支持 ${chineseList(known, 10)}。`,
  "bridge-does-not-run": ({ node, why }) =>
    `桥接程序无法用 ${node} 运行（${why}），因此未作任何改动。请换一个 Node，或重新下载 PACE Control。`,
  "bundle-damaged": ({ path }) =>
    `${path} 缺失或已损坏。请在 Obsidian 中修复桥接程序，或用重新下载的软件包运行 \`pace install\`。`,
  "bridge-not-updated": ({ path }) =>
    `${path} 中的桥接程序来自旧版本。请在 Obsidian 的设置中更新，或运行 \`pace install\`。`,
  "migration-failed": ({ why }) =>
    `旧版本保存的内容无法转换（${why}）。没有任何内容丢失，运行 \`pace install\` 可重试。`,
  "no-lost-records": () => "库中没有这台电脑以前的记录。",
  "pairing-code-incomplete": () => "请输入设备上显示的完整配对码：共五组，每组四个字符。",
  "pairing-code-unknown": ({ pairingCode }) =>
    `没有设备以配对码 ${pairingCode} 发出请求，因此未配对。请对照设备的屏幕核对，或等待同步。`,
  "which-device": ({ names }) => `请指明一台已配对的设备：${chineseList(names, 10)}。`,
  "no-device": () => "没有已配对的设备。",
  "devices-need-this-vault": () => "设备通过桥接程序所用的库来答复。请先为本库安装桥接程序。",
  "no-computer-id": () => "这台电脑还没有编号。请在 Obsidian 中修复桥接程序，或运行 `pace install`。",
};

import type { Translation } from "../../hook-bridge/protocol/refusals/catalog";
import type * as english from "../../hook-bridge/protocol/refusals/host";

export const HOST: Translation<typeof english> = {
  "bridge-absent": () => "此操作需要桥接程序，但它尚未安装。请在 PACE Control 的设置中安装。",
  "bridge-needs-update": () => "请先在 PACE Control 的设置中更新桥接程序，之后才能在这里读取或修改项目。",
  "plugin-needs-update": ({ release }) =>
    `请先把 PACE Control 更新到桥接程序的版本 ${release}，之后才能在这里读取或修改项目。`,
  "bridge-needs-repair": ({ why }) => `桥接程序无法启动（${why}）。请在 PACE Control 的设置中修复。`,
  "bridge-needs-node": () => "没有 Node，桥接程序无法启动。请安装 Node，再在 PACE Control 的设置中修复桥接程序。",
  "bridge-stopped": ({ why }) => `插件与桥接程序的连接已中断（${why}），正在重新连接。请确认上一个操作是否已生效。`,
  "launcher-failed": ({ launcher, why }) =>
    `无法通过“${launcher}”启动 Node（${why}）。请在 PACE Control 的设置中更正启动器，或在启动器的另一端安装 Node。`,
  "vault-out-of-sight": ({ vault }) =>
    `在启动器的另一端找不到库 ${vault}。请在那一端运行 \`pace install --vault DIR\`，并使用本库在那一端的路径。`,
  "file-behind-launcher": ({ path }) => `${path} 位于启动器的另一端。请在那一端打开。`,
};

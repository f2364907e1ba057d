// What is wrong with the install.
import type { Translation } from "../../hook-bridge/protocol/refusals/catalog";
import type * as english from "../../hook-bridge/protocol/refusals/problems";
import { OLDEST_NODE } from "../../hook-bridge/protocol/views/setup";

export const PROBLEMS: Translation<typeof english> = {
  "not-installed": ({ path }) => `尚未在 ${path} 中安装钩子，因此没有门禁。`,
  "node-not-found": () => `未找到 Node ${OLDEST_NODE} 或更高版本，钩子无法启动。`,
  "node-does-not-run": ({ node }) => `钩子使用的 ${node} 无法运行，或低于 Node ${OLDEST_NODE}。`,
  "bridge-not-examined": ({ why }) => `无法检查桥接程序（${why}）。请让该文件可读，然后重试。`,
  "bridge-file-damaged": ({ path }) => `${path} 缺失或已损坏。`,
  "vault-unknown": ({ path }) => `${path} 缺失或已损坏，因此不知道安装时所用的库。`,
  "bridge-older": ({ path, installed, offered }) =>
    `${path} 中的桥接程序（${installed}）不是本版本（${offered}）自带的那个。`,
  "bridge-newer": ({ path, installed, offered }) =>
    `${path} 中的桥接程序是 ${installed} 版，比当前的 ${offered} 版新。请更新 PACE Control。`,
  "settings-not-json": ({ path, line, agent }) =>
    `${path} 第 ${line} 行附近不是有效的 JSON（有注释，或逗号多了、少了？），${agent} 会跳过它。文件未被改动：请修正后重试。`,
  "settings-misshapen": ({ path, line, agent }) =>
    `${path} 第 ${line} 行附近不符合 ${agent} 要求的格式。文件未被改动：请修正后重试。`,
  "config-unreadable": ({ agent, path }) => `${agent} 无法读取 ${path}，请修正它。`,
  "setting-mistyped": ({ path, line, setting, type }) =>
    `${path} 第 ${line} 行的 ${setting} 类型有误（应为 ${type}）。修正之前，Claude Code 会跳过整个文件，因此没有门禁。`,
  "gate-not-registered": ({ path }) => `${path} 没有注册门禁。`,
  "hooks-missing": ({ path }) => `${path} 中缺少部分钩子，或钩子被改动。`,
  "hooks-disabled": ({ path, line }) => `${path} 第 ${line} 行设置了 disableAllHooks，因此没有门禁。请删除该行。`,
  "hooks-disabled-in-project": ({ path, line }) =>
    `${path} 第 ${line} 行设置了 disableAllHooks，该仓库没有门禁。请删除该行。`,
  "hooks-forbidden": ({ path, setting }) =>
    `${path} 设置了 ${setting}，Claude Code 不会运行你自己的钩子。请联系这台电脑的管理员放行。`,
  "hooks-untrusted": ({ agent }) =>
    `在你信任这些钩子之前，${agent} 会跳过它们。请启动 ${agent}，并在它询问时选择信任，或使用 /hooks。`,
  "hooks-feature-off": ({ path }) => `${path} 在 [features] 下关闭了 Codex 的钩子，请删除该行。`,
  "gate-silent": ({ path, why }) => `门禁未运行：${path} 没有应答（${why}）。`,
  "vault-not-used": ({ vault }) => `钩子没有使用任何库，因此 ${vault} 中看不到它们的计划。`,
  "vault-differs": ({ installed, vault }) => `钩子把计划保存在 ${installed}，而不是 ${vault}。`,
  "vault-overridden": ({ vault, installed }) =>
    `PACE_VAULT_PATH 把钩子指向了 ${vault}，而安装时所用的库是 ${installed}。请取消该变量，或安装到那里。`,
  "paceflow-active": ({ path }) => `${path} 中已启用 PACEflow，两者不能同时运行。`,
  "paceflow-in-project": ({ path }) => `${path} 注册了 PACEflow。两者不能同时运行，请在该文件中移除它。`,
};

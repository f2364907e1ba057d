import type { Translation } from "../../hook-bridge/protocol/refusals/catalog";
import type * as english from "../../hook-bridge/protocol/refusals/files";

export const FILES: Omit<Translation<typeof english>, "damaged-json"> = {
  "disk-full": ({ path, why }) => `无法写入 ${path}（${why}）。请释放一些磁盘空间。`,
  unwritable: ({ path, why }) => `无法写入 ${path}（${why}）。请把它所在的文件夹设为可写。`,
  "not-utf8": ({ name }) => `${name} 不是 UTF-8 文本。请把它另存为 UTF-8。`,
  "folder-in-the-way": ({ path }) => `${path} 本应是文件，却是文件夹。请把它移走。`,
  "keeps-changing": ({ path }) => `${path} 正被另一个程序不断改动。请等它结束后重试。`,
  "git-failed": ({ command, folder, why }) =>
    `\`git ${command}\` 在 ${folder} 中失败，因此无法得知那里有什么改动：${why}`,
  locked: ({ path }) => `${path} 正被另一个进程占用。请重试；如果没有进程在运行，请删除它。`,
  "newer-format": ({ path }) => `${path} 来自更新版本的 PACE Control。请更新插件及其桥接程序。`,
  "correct-or-delete": () => "请修正或删除它。",
  "correct-or-use-defaults": () => "请修正它，或删除该文件以使用默认设置。",
  "delete-and-approve": ({ id }) => `请删除它，然后重新批准 ${id}。`,
  "mend-or-pair-again": () => "请修正它，或删除后重新配对。",
  "restore-or-register-again": () => "请恢复或删除它：下次在各项目中启动代理时，它们会重新登记。",
  "repair-bridge": () => "请在 Obsidian 中修复桥接程序，或运行 `pace install`。",
};

import type { Translation } from "../../hook-bridge/protocol/refusals/catalog";
import type * as english from "../../hook-bridge/protocol/refusals/projects";

export const PROJECTS: Translation<typeof english> = {
  "name-needs-letter": () => "项目名称至少要有一个文字或数字。",
  "name-too-long": ({ most }) => `项目名称最多 ${most} 个字符。`,
  "name-reserved": ({ name }) => `Windows 不允许名为 ${name} 的文件夹。请换一个名称。`,
  "name-in-use": ({ name }) => `已有名为 ${name} 的项目或文件夹。请换一个名称。`,
  "name-of-other-project": ({ name, root }) => `${name} 已是位于 ${root} 的项目。请换一个名称。`,
  "project-already": ({ root, name }) => `${root} 已是项目 ${name}。`,
  "not-a-folder": ({ folder }) => `${folder} 不是文件夹。请填写代码仓库的完整路径。`,
  "not-a-full-path": ({ path }) => `“${path}”不是完整路径。`,
  "not-linked": ({ name }) => `${name} 在这台电脑上还没有代码仓库。请在 Obsidian 中关联，或在该仓库中启动代理。`,
  "no-vault-to-move-into": () => "没有可以移入项目文档的库。",
  "move-clashes": ({ path }) => `${path} 已存在。请先合并或删除它，再重新移动。`,
  "pause-needs-minutes": () => "暂停时长须是大于 0 的分钟数，例如 30。",
  "pause-too-long": () => "暂停最长 24 小时。如需更久，请停用项目。",
  "kept-off": ({ root }) => `${root}/.pace/disabled 使此项目保持停用。删除该文件后才能启用。`,
  "live-part-too-large": ({ path }) => `${path}：进行中的部分超过了 5 MB 的上限。请把已结束的内容移到 ARCHIVE 行之下。`,
  "later-layout": ({ folder }) =>
    `${folder} 使用较新的 PACEflow 布局（带双链索引的 changes/ 文件夹），不会被改动。你可以移走这些文件重新开始，或用 /pace disable 停用此项目。`,
  "folder-of-namesake": ({ folder }) =>
    `${folder} 属于另一台电脑打开的同名代码仓库。请在此仓库中开始新会话：它随即会得到自己的项目，并带上自己的计划。`,
  "plan-files-missing": ({ folder, missing }) =>
    `${folder} 中缺少 ${missing.join(" 和 ")}。请恢复，或等本库同步完成。若是有意删除的，可以在原处放一个空文件，或取消此项目与代码仓库的关联。`,
  "vault-missing": ({ vault }) =>
    `库 ${vault} 不存在。请挂载或恢复它，或用 \`pace install --vault DIR --force\` 指定另一个库。`,
  "vault-empty": ({ vault }) =>
    `库 ${vault} 中缺少项目。请挂载它，或等它同步完成。若是有意清空的，请在其中新建名为 projects 的文件夹。`,
  "no-vault": () => "笔记保存在库中，但尚未设置库。请运行 `pace install --vault DIR`。",
};

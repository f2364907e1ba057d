import type { Settings } from "../../hook-bridge/protocol/schemas/settings";
import { translated } from "../language";

/** A setting with no words, or a value with no name, is a type error. */
type Words = {
  [Key in keyof Settings]: { name: string; desc: string } & (Settings[Key] extends string
    ? { options: Record<Settings[Key], string> }
    : unknown);
};

export const SETTINGS = translated<Words>(
  {
    activation: {
      name: "Switch projects on",
      desc: "Automatically means as soon as a repository has three source files or a dated plan.",
      options: { auto: "Automatically", "opt-in": "Only when I ask" },
    },
    approval: {
      name: "Who approves",
      desc: "With markers, the model can approve its own plans, as in PACEflow. That is for unattended runs.",
      options: { person: "A person", marker: "A marker in the note" },
    },
    autoApproveImports: {
      name: "Approve imported Superpowers plans",
      desc: "They open the gate without a review here, as in PACEflow.",
    },
    scope: {
      name: "Files outside a plan",
      desc: "What happens when the agent writes a file that the approved plan does not list.",
      options: { warn: "Allow and record", strict: "Deny" },
    },
    signOff: {
      name: "Changes that wait for my sign-off",
      desc: "They cannot close until you have accepted their code.",
      options: { unchecked: "Those without checks", flagged: "Flagged ones too", always: "All" },
    },
    proof: {
      name: "Prove the tests",
      desc: "The checks run again in a temporary copy, to show that the tests fail without the change.",
      options: { auto: "After each run of the checks", "on-request": "Only when I ask" },
    },
    ungated: {
      name: "Files that need no plan",
      desc: "One glob a line. Prose and git-ignored files never need one.",
    },
    language: {
      name: "Language of notes",
      desc: "For templates and generated notes. The plugin itself follows Obsidian's language.",
      options: { en: "English", zh: "简体中文" },
    },
  },
  {
    activation: {
      name: "启用项目的方式",
      desc: "自动启用时，仓库中一旦有三个源文件或一份带日期的计划，门禁即生效。",
      options: { auto: "自动启用", "opt-in": "仅手动启用" },
    },
    approval: {
      name: "由谁批准",
      desc: "使用标记时，模型可以像在 PACEflow 中那样自行批准计划，适用于无人值守的运行。",
      options: { person: "由人批准", marker: "以笔记中的标记为准" },
    },
    autoApproveImports: {
      name: "自动批准导入的 Superpowers 计划",
      desc: "与 PACEflow 相同：这些计划无需在此审阅即可放行。",
    },
    scope: {
      name: "计划之外的文件",
      desc: "代理写入已批准计划未列出的文件时如何处理。",
      options: { warn: "允许并记录", strict: "拒绝" },
    },
    signOff: {
      name: "需要我验收的变更",
      desc: "在你接受其代码之前，这些变更不能关闭。",
      options: { unchecked: "没有检查的变更", flagged: "也包括有提示的变更", always: "全部" },
    },
    proof: {
      name: "验证测试是否有效",
      desc: "在临时副本中再次运行检查，以证明去掉这项变更后测试会失败。",
      options: { auto: "每次运行检查之后", "on-request": "仅手动运行" },
    },
    ungated: {
      name: "无需计划的文件",
      desc: "每行一个通配模式。文档和被 git 忽略的文件始终无需计划。",
    },
    language: {
      name: "笔记语言",
      desc: "用于模板和生成的笔记。插件界面跟随 Obsidian 的语言。",
      options: { en: "English", zh: "简体中文" },
    },
  },
);

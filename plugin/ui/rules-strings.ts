import { translated } from "../language";

export const RULES_TEXT = translated(
  {
    edit: "Edit rules",
    about: "The rules hold under every plan, and only you change them. They are kept in spec.md.",
    never: "Never",
    neverHint:
      "One a line: a path or glob that is never written, or “$ ” and a command that is never run. A reason may follow “#”.",
    checks: "Checks for every plan",
    checksHint: "One command a line. They are added to each plan that is submitted from now on.",
    save: "Save",
    fromCorrection: "Make a rule",
    fromThis: (title: string) => `Make a rule of “${title}”`,
    add: "Add rule",
  },
  {
    edit: "编辑规则",
    about: "规则适用于每一份计划，且只有你能修改。它们保存在 spec.md 中。",
    never: "禁止",
    neverHint: "每行一条：永不写入的路径或通配模式，或以“$ ”开头的永不运行的命令。可在“#”之后写明原因。",
    checks: "每份计划都要做的检查",
    checksHint: "每行一条命令。它们会加入此后提交的每份计划。",
    save: "保存",
    fromCorrection: "设为规则",
    fromThis: (title) => `把“${title}”设为规则`,
    add: "添加规则",
  },
);

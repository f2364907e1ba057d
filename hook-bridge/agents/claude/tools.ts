// The names of Claude Code's tools.
export const FILE_TOOLS = ["Write", "Edit", "MultiEdit", "NotebookEdit"];
export const SHELL_TOOLS = ["Bash", "Monitor", "PowerShell"];
export const TODO_TOOLS = ["TodoWrite", "TaskCreate", "TaskUpdate"];
export const QUESTION_TOOL = "AskUserQuestion";

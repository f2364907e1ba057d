// The installed hooks, in a project with a history and notes.
import { Sandbox } from "../tests/support/sandbox.js";
import { writeHistory, writeNotes } from "./history.mjs";
import { editHooks, shellHooks, sourceText, timerFor } from "./timing.mjs";

const EDITS = 40;

export function measureHooks({ changes, notes, pairs }) {
  const box = new Sandbox();
  writeHistory(box.artifacts, { changes, findings: changes / 4 });
  writeNotes(box.vault, notes, "shop");
  const tasks = Array.from({ length: 8 }, (_, index) => `Step ${index + 1}`);
  const { session } = box.approved({ tasks });
  session.start();
  for (let index = 0; index < EDITS; index++) session.write(`src/file-${index}.ts`, sourceText(0));

  const measure = timerFor(box, session, pairs);
  const edit = editHooks(box, session);
  const shell = shellHooks(session);
  const mcp = shellHooks(session, "mcp__ide__run_tests", { pattern: "src/**" });
  const newTurn = () => session.fire("UserPromptSubmit", { prompt: "Go on." });
  const turnWithEdit = () => (newTurn(), edit.make());
  const hooks = {
    "Gate on an edit": edit.gate,
    "PostToolUse on an edit": edit.after,
    "Gate on a shell command": shell.gate,
    "PostToolUse on a shell command": shell.after,
    "Gate on an MCP call": mcp.gate,
    "PostToolUse on an MCP call": mcp.after,
    "Stop, blocking": { event: "Stop", expected: "block", before: turnWithEdit },
    UserPromptSubmit: { event: "UserPromptSubmit", fields: { prompt: "Go on." } },
    SessionStart: { event: "SessionStart", fields: { source: "startup" } },
  };
  const results = Object.fromEntries(Object.entries(hooks).map(([name, hook]) => [name, measure(hook)]));

  session.bash(`pace task done T-${4 * changes + 1}~T-${4 * changes + 8}`);
  const verifiedTurn = () => (turnWithEdit(), session.bash("pace verify"));
  results["Stop, after the checks pass"] = measure({ event: "Stop", before: verifiedTurn });
  session.pace(["close"]);
  results["Gate on an edit, denying"] = measure({ ...edit.gate, expected: "deny", before: newTurn, rounds: 1 });
  return results;
}

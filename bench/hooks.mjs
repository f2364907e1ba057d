// The installed hooks, in a project with a history and notes.
import { Sandbox } from "../tests/support/sandbox.js";
import { writeHistory, writeNotes } from "./history.mjs";
import { makeEdit, nextEdit, sourceText, timeCall, timeEdit, timeRounds } from "./timing.mjs";

const FILES = 40;
const PROMPT = { prompt: "Go on." };

export function measureHooks({ changes, notes, rounds }) {
  const box = new Sandbox();
  writeHistory(box.artifacts, { changes, findings: changes / 4 });
  writeNotes(box.vault, notes, "shop");
  const tasks = Array.from({ length: 8 }, (_, index) => `Step ${index + 1}`);
  const { session } = box.approved({ tasks });
  session.start();
  for (let index = 0; index < FILES; index++) session.write(`src/file-${index}.ts`, sourceText(0));

  // An edit comes before each hook that looks at the checkout, so none of them finds it as it last was.
  const working = timeRounds(box, session, rounds, (hook) => {
    hook("UserPromptSubmit", "UserPromptSubmit", PROMPT);
    timeEdit(box, hook);
    timeCall("a shell command", hook);
    makeEdit(box, session);
    timeCall("an MCP call", hook);
    makeEdit(box, session);
    hook("Stop, blocking", "Stop", {}, "block");
    makeEdit(box, session);
    hook("SessionStart", "SessionStart", { source: "startup" });
  });

  session.bash(`pace task done T-${4 * changes + 1}~T-${4 * changes + 8}`);
  const verified = timeRounds(box, session, rounds, (hook) => {
    session.fire("UserPromptSubmit", PROMPT);
    makeEdit(box, session);
    session.bash("pace verify");
    hook("Stop, after the checks pass", "Stop");
  });

  session.pace(["close"]);
  const closed = timeRounds(box, session, rounds, (hook) => {
    session.fire("UserPromptSubmit", PROMPT);
    hook("Gate on an edit, denying", "PreToolUse", nextEdit(box).call, "deny");
  });
  return { ...working, ...verified, ...closed };
}

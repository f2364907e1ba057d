// What PACE adds to the model's context for a new project's change of 8 tasks and 40 edits.
import { planText, Sandbox } from "../tests/support/sandbox.js";

/** Follows the workflow skill, after one denied write. `calls` counts the `pace` commands. */
export async function measureContext() {
  const box = new Sandbox();
  const session = box.session();
  const cost = { characters: 0, calls: 0 };
  const hear = ({ context, reason, stdout, stderr, after }) => {
    cost.characters += [context, reason, stdout, stderr, after?.context].join("").length;
  };
  const pace = (words) => {
    cost.calls++;
    hear(session.bash(`pace ${words}`));
  };

  hear(session.start());
  hear(session.write("src/file-0.ts"));
  const tasks = Array.from({ length: 8 }, (_, index) => `Limit the requests to route number ${index + 1}`);
  pace(`new <<'PACE_PLAN'\n${planText({ tasks })}PACE_PLAN`);
  hear(session.stop());
  const waiter = session.launch("Stop");
  box.session().type("approve");
  hear(await waiter.reply);
  pace("status");
  for (let index = 0; index < 40; index++) hear(session.write(`src/file-${index % 12}.ts`));
  pace("task done T-001~T-008");
  pace("verify");
  pace('close --summary "Eight routes are limited."');
  hear(session.stop());

  if (!box.read("walkthrough.md").includes("src/file-11.ts")) throw new Error("The change was not filed.");
  return cost;
}

// What PACE adds to the model's context.
import { planText, Sandbox } from "../tests/support/sandbox.js";

const heardIn = ({ context, reason, stdout, stderr, after }) =>
  [context, reason, stdout, stderr, after?.context].join("").length;

const TESTS = `const assert = require("node:assert");
const { test } = require("node:test");
for (const route of [0, 1, 2, 3, 4, 5]) {
  test(\`limits the requests to route number \${route} to five a minute\`, () => {
    assert(require(\`../src/file-\${route}.cjs\`).edit > 0);
  });
}
`;

/** A new project's change of 8 tasks and 40 edits, with tests and their proof, by the workflow skill and after one denied write. `calls` counts the `pace` commands. */
export async function measureContext() {
  const box = new Sandbox();
  const session = box.session();
  const cost = { characters: 0, calls: 0 };
  const hear = (reply) => (cost.characters += heardIn(reply));
  const pace = (words) => {
    cost.calls++;
    hear(session.bash(`pace ${words}`));
  };

  hear(session.start());
  hear(session.write("src/file-0.cjs"));
  const tasks = Array.from({ length: 8 }, (_, index) => `Limit the requests to route number ${index + 1}`);
  pace(`new <<'PACE_PLAN'\n${planText({ tasks, scope: ["src/**", "test/**"], checks: ["node --test"] })}PACE_PLAN`);
  hear(session.stop());
  const waiter = session.launch("Stop");
  box.session().type("approve");
  hear(await waiter.reply);
  for (let index = 0; index < 40; index++) {
    if (index === 39) hear(session.write("test/routes.test.cjs", TESTS));
    else hear(session.write(`src/file-${index % 12}.cjs`, `exports.edit = ${index};\n`));
    if (index % 5 === 4) pace(`task done T-${(index + 1) / 5}`);
  }
  pace("verify");
  pace('close --summary "Eight routes are limited."');
  hear(session.stop());

  if (!box.read("walkthrough.md").includes("Proven:")) throw new Error("The change was not filed with its proof.");
  return cost;
}

/** A typo through /pace quick, in a session that has had its brief. It fails if any `pace` call would be needed. */
export function measureTypo() {
  const box = new Sandbox();
  const session = box.session();
  session.start();
  const request = "quick Fix the typo in a.ts";
  const replies = [
    session.type(request),
    session.fire("UserPromptSubmit", { prompt: `/pace ${request}` }),
    session.edit("src/a.ts", "const a", "const A"),
    session.stop(),
  ];
  if (!box.read("walkthrough.md").includes("src/a.ts")) throw new Error("The typo's fix was not filed.");
  return replies.reduce((sum, reply) => sum + heardIn(reply), 0);
}

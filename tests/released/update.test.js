import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { planText as asText } from "../../hook-bridge/protocol/plan/plan-text";
import { planText } from "../support/sandbox.js";
import { COMMENTED, FIXTURES, fixtureText, HALF_DONE, releasedMachine, VERIFIED } from "./machine.js";

function updated() {
  const box = releasedMachine();
  box.install();
  return box;
}

describe("an update from 0.1.0", () => {
  it("prints every field of the released JSON with the same value", () => {
    const box = updated();
    const released = (name) => JSON.parse(fixtureText(box, name));
    expect(box.status()).toMatchObject(released("status-shop.json"));
    expect(box.status(box.blog)).toMatchObject(released("status-blog.json"));
    const imported = box.cli(["import", join(FIXTURES, "plan.md"), "--dry-run", "--json"]);
    expect(JSON.parse(imported.stdout)).toMatchObject(released("import.json"));
    expect(box.cli(["doctor"]).status).toBe(0);
  });

  it("keeps the settings, the switch, the finding and the history", () => {
    const box = updated();
    const session = box.session();
    expect(session.start().context).toMatch(/The pool leaks[^]*The cart holds items/);
    expect(session.write("generated/types.ts").decision).toBe("pass");
    expect(session.write("src/other.ts").decision).toBe("deny");
    expect(box.session({ cwd: box.blog }).write("src/new.ts").silent).toBe(true);
  });

  it("closes the verified change without running its checks again", () => {
    const box = updated();
    expect(box.session({ id: "verified-session" }).pace(["close"]).stdout).toContain(`Closed ${VERIFIED}`);
    expect(box.read("walkthrough.md")).toMatch(/Add prices[^]*Outcome\*\*: passed[^]*src\/price\.ts[^]*Add the cart/);
  });

  it("ends the verified change's pass at its next edit", () => {
    const box = updated();
    expect(box.session({ id: "verified-session" }).edit("src/price.ts", "3", "4").decision).toBe("pass");
    expect(box.status().changes.find(({ id }) => id === VERIFIED).phase).toBe("verifying");
  });

  it("lets the bound session finish the half-done change under its approval", () => {
    const box = updated();
    const session = box.session({ id: "bound-session" });
    expect(session.write("src/limit/limiter.test.ts").decision).toBe("pass");
    expect(session.bash("pace task done T-004 && pace verify && pace close").stdout).toContain(`Closed ${HALF_DONE}`);
    expect(box.read("walkthrough.md")).toMatch(/Outcome\*\*: passed[^]*limiter\.test\.ts/);
    expect(box.read("walkthrough.md")).toContain("src/limit/limiter.ts");
  });

  it("gives the agent the standing comment, and takes the revised plan to its end", () => {
    const box = updated();
    const session = box.session({ id: "pending-session" });
    expect(session.pace(["status"]).stdout).toContain("Use the queue, not a direct send.");
    const revised = planText({ title: "Send receipts", tasks: ["Queue the mail"], checks: ["test -f src/mail.ts"] });
    expect(session.pace(["revise"], revised).status).toBe(0);
    expect(session.write("src/mail.ts").decision).toBe("deny");
    session.type(`approve ${COMMENTED}`);
    expect(session.write("src/mail.ts").decision).toBe("pass");
    expect(session.bash("pace task done T-006 && pace verify && pace close").stdout).toContain(`Closed ${COMMENTED}`);
  });

  it("reads back the plan that was submitted, which 0.1.0 kept only as text", () => {
    const box = releasedMachine();
    const file = join("projects/shop/submitted", `${COMMENTED}.json`);
    const task = (id, title, details) => ({ id, title, details, status: " " });
    const plan = {
      title: "Send receipts",
      detail: "Why:\n\n- T-001 was too slow\n\n```js\nsend();\n```",
      tasks: [task("T-005", "Write the mailer", "- with a queue\n\n  and retries"), task("T-006", "Test it", "")],
      scope: ["src/mail.ts", "!src/old/**"],
      checks: ["npm test", "grep -c '```' README.md"],
    };
    box.rewrite(join(box.sharedStore, file), () => JSON.stringify({ version: 1, text: asText(plan) }));
    box.install();
    expect(JSON.parse(box.read(join(box.store, file)))).toEqual({ version: 2, plan, agentReasons: {} });
  });

  it("records a write whose gate ran before the update and whose PostToolUse runs after it", () => {
    const box = releasedMachine();
    const session = box.session({ id: "bound-session" });
    const file_path = join(box.repo, "src", "limit", "limiter.test.ts");
    session.tool("Write", { file_path, content: "" }, () => {
      box.rewrite(file_path, () => "export {};\n");
      box.install();
    });
    expect(session.bash("pace task done T-004 && pace verify && pace close").stdout).toContain(`Closed ${HALF_DONE}`);
    expect(box.read("walkthrough.md")).toMatch(/Files[^]*limiter\.test\.ts[^]*Checks[^]*Add the cart/);
  });
});

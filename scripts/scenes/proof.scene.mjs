// A proof in the Checks tab, beside the tasks, and on a phone.
import { ADD, changed, nodeTests, SUM } from "../../tests/proof/project.js";
import { Sandbox } from "../../tests/support/sandbox.js";
import { hideTemporaryPaths } from "./shop.mjs";

const LOGIN = `const { findUser } = require("./users");

exports.login = ({ address, email, password }) => {
  return findUser(email, password) ? 200 : 401;
};
`;
const LIMITED = `const { findUser } = require("./users");
const misses = new Map();

exports.login = ({ address, email, password }) => {
  if (misses.get(address) >= 5) return 429;
  if (findUser(email, password)) return 200;
  misses.set(address, (misses.get(address) ?? 0) + 1);
  return 401;
};
`;
const TESTS = `const assert = require("node:assert");
const { test } = require("node:test");
const { login } = require("../src/login");

test("refuses a wrong password", () => assert.equal(login({ address: "a" }), 401));
`;
const LOCKOUT = `test("locks out the sixth try", () => {
  for (let tries = 0; tries < 5; tries++) login({ address: "b" });
  assert.equal(login({ address: "b" }), 429);
});
`;
const USERS = "exports.findUser = (email, password) => users.get(email)?.matches(password);\n";

/** The README's first picture: one task that its test notices, and one that no test does. */
async function tasksWithProof(open) {
  const users = `const users = new Map();\n${USERS}`;
  const files = { "package.json": "{}\n", "src/login.js": LOGIN, "src/users.js": users, "test/login.test.js": TESTS };
  const box = new Sandbox({ files, settings: { signOff: "always" } });
  const { session } = box.approved({
    title: "Rate-limit the login route",
    tasks: ["Lock an address out after five wrong passwords", "Ignore the letter case of an email"],
    scope: ["src/**", "test/**"],
    checks: ["node --test"],
  });
  session.write("src/login.js", LIMITED);
  session.write("test/login.test.js", TESTS + LOCKOUT);
  session.pace(["task", "done", "T-001"]);
  session.edit("src/users.js", "get(email)", "get(email?.toLowerCase())");
  for (const words of [["task", "done", "T-002"], ["verify"], ["prove"]]) session.pace(words);
  session.stop();

  const { page, command, shoot, close } = await open(box, { width: 1440, height: 1080 });
  await hideTemporaryPaths(page);
  await command("open-control-center");
  await page.locator(".pace-change").click();
  await page.locator('[data-path="src/login.js"] [data-line="2"] button').click();
  await page.keyboard.type("We run four instances, so each would allow five tries. Keep the counts in Redis.\n");
  await page.locator('[data-path="test/login.test.js"] .pace-viewed').click();
  await page.locator(".pace-review h1").click();
  await page.mouse.move(0, 0);
  await shoot("proof-tasks");
  await close();
}

export default async function (open) {
  await tasksWithProof(open);
  for (const language of ["en", "zh"]) {
    const { box, session, verify } = changed({
      settings: { proof: "on-request", signOff: "always" },
      tasks: [
        { "src/math.js": "exports.add = (a, b) => a * b;\n" },
        { "src/math.js": ADD.fixed, "test/math.test.js": nodeTests("../src/math.js", SUM) },
        { "src/round.js": "exports.round = (amount) => Math.round(amount * 100) / 100;\n" },
      ],
    });
    verify();
    const { page, command, shoot, close } = await open(box, { language, width: 1160, height: 760 });
    await command("open-control-center");
    await page.locator(".pace-change").click();
    await page.locator(".pace-review").getByRole("tab").last().click();
    await shoot(`proof-${language}-asked`);
    await page.locator(".pace-prove button").click();
    await page.locator(".pace-review .pace-banner[data-tone=success]").last().waitFor();
    await shoot(`proof-${language}-checks`);
    await page.locator(".pace-review").getByRole("tab").nth(1).click();
    await page.locator(".pace-noticed").first().waitFor();
    await shoot(`proof-${language}-code`);
    await close();

    const phone = await open(box, { phone: true, language, scale: 2 });
    await phone.command("open-control-center");
    await phone.page.locator(".pace-device-card button").first().tap();
    await phone.page.locator(".modal input").fill("iPhone");
    await phone.page.locator(".modal .mod-cta").tap();
    session.type(`pair ${await phone.page.locator(".pace-device-code").innerText()}`);
    await phone.page.locator(".pace-need").first().tap();
    await phone.page.locator(".pace-proof-line").first().waitFor();
    await phone.shoot(`proof-${language}-phone`);
    await phone.close();
  }
}

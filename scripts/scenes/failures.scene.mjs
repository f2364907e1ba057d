import { Sandbox } from "../../tests/support/sandbox.js";
import { hideTemporaryPaths } from "./shop.mjs";

const rounding = (body) => `exports.round = (cents) => ${body};\n`;
const FILES = {
  "package.json": "{}\n",
  "src/round.js": rounding("Math.round(cents)"),
  "test/round.test.js": `const assert = require("node:assert");
const { describe, it } = require("node:test");
const { round } = require("../src/round.js");
describe("round", () => {
  it("keeps whole cents", () => assert.equal(round(4), 4));
  it("rounds down below a half", () => assert.equal(round(4.2), 4));
  it("rounds up above a half", () => assert.equal(round(4.7), 5));
  it("rounds a half to even", () => assert.equal(round(4.5), 4));
  it("keeps the sign of a refund", () => assert.equal(round(-4.2), -4));
  it("refuses what is no number", () => assert.throws(() => round("4")));
  it.skip("knows currencies without cents", () => {});
});
`,
};

export default async function (open) {
  const box = new Sandbox({ files: FILES });
  const checks = ["node --check src/round.js", "node --test"];
  const { session } = box.approved({ title: "Stop rounding in the shop's favour", tasks: ["Round down"], checks });
  session.write("src/round.js", rounding("Math.floor(cents)"));
  session.pace(["task", "done", "T-001"]);
  session.pace(["verify"]);
  session.stop({ last_assistant_message: "Should refunds round down too?" });

  const { page, command, shoot, close } = await open(box, { width: 1280, height: 900 });
  await hideTemporaryPaths(page);
  await command("open-control-center");
  await page.locator(".pace-need").click();
  await page.locator(".pace-failure pre").first().waitFor();
  await shoot("checks-failed");
  await close();

  const phone = await open(box, { phone: true, language: "zh" });
  await phone.command("open-control-center");
  await phone.page.locator(".pace-device-card button").first().tap();
  await phone.page.locator(".modal input").fill("iPhone");
  await phone.page.locator(".modal .mod-cta").tap();
  session.type(`pair ${await phone.page.locator(".pace-device-code").innerText()}`);
  session.stop();
  await phone.page.locator(".pace-need").tap();
  await phone.page.locator(".pace-counts").waitFor();
  await phone.shoot("checks-failed-phone");
  await phone.close();
}

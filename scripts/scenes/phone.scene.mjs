// Every screen of a phone, in both languages. Its vault is the computer's own, as if sync took no time.
import { planText, Sandbox } from "../../tests/support/sandbox.js";
import { LOGIN, LOGIN_IN_CHINESE, LOGIN_REVISED } from "./shop.mjs";

const ENGLISH = {
  plan: LOGIN,
  revised: LOGIN_REVISED,
  work: "Store amounts in cents",
  comment: "Keep the buckets in Redis.",
};
const CHINESE = {
  plan: LOGIN_IN_CHINESE,
  revised: LOGIN_IN_CHINESE.replace("放在会话缓存旁边", "放在 Redis 中"),
  work: "以分为单位存储金额",
  comment: "请把令牌桶放到 Redis 里。",
};

export default async function (open) {
  await walkThrough(open, "en", ENGLISH);
  await walkThrough(open, "zh", CHINESE);
}

async function walkThrough(open, language, { plan, revised, work, comment }) {
  const box = new Sandbox();
  const shop = box.session();
  shop.pace(["new"], plan);
  const ledger = box.session({ cwd: box.repository("Prøjects/ledger") });
  ledger.pace(["new"], planText({ title: work, tasks: [work], checks: ["node --version", "test -f rates.json"] }));
  ledger.type("approve");
  ledger.write("src/money.ts", "export const cents = 100;\nexport const rate = 1;\n");
  ledger.write("scripts/migrations/2026-convert-old-invoices.js");
  for (const words of [["task", "done", "T-001"], ["verify"]]) ledger.pace(words);
  ledger.fire("SessionEnd");

  const phone = await open(box, { phone: true, language, scale: 2 });
  const { page } = phone;
  const shoot = async (name, selector) => {
    await page.locator(selector).first().waitFor();
    await phone.shoot(`phone-${language}-${name}`);
  };
  const tap = (selector) => page.locator(selector).first().tap();
  const submit = async (words) => {
    if (words) await page.locator(".modal :is(textarea, input)").fill(words);
    await tap(".modal .mod-cta");
  };
  const shootDialog = async (name, button) => {
    await tap(`.pace-device-dock button >> nth=${button}`);
    await shoot(name, ".modal");
    await tap(".modal button >> nth=-1");
  };

  await phone.command("open-control-center");
  await shoot("unpaired", ".pace-device-change");
  await tap(".pace-device-card button");
  await shoot("name", ".modal");
  await submit("iPhone");
  await shoot("code", ".pace-device-code");
  shop.type(`pair ${await page.locator(".pace-device-code").innerText()}`);
  await page.locator(".pace-device-code").waitFor({ state: "detached" });
  await shoot("home", ".pace-need >> nth=1");

  await tap(".pace-need");
  await shoot("plan", ".pace-device-dock .mod-cta");
  await shootDialog("comment", 0);
  await shootDialog("reject", 2);
  await tap(".pace-device-dock button >> nth=1");
  await page.locator(".modal textarea").fill(comment);
  await shoot("request-changes", ".modal");
  await submit();
  await shoot("sent", ".pace-device-dock .pace-banner");
  shop.stop();
  shop.pace(["revise"], revised);
  shop.stop();
  await tap(".pace-device-dock .mod-cta");
  await shoot("revised", ".pace-diff");
  await tap(".pace-device-dock .mod-cta");
  await shoot("approve", ".modal");
  await submit();
  await page.locator(".pace-device-dock .pace-banner").waitFor();
  box.rewrite("task.md", (text) => text.replace("429", "503"));
  shop.stop();
  await shoot("refused", '.pace-device-dock [data-tone="error"]');
  await tap(".pace-device-back");
  await shoot("answers", ".pace-device-sent");
  await tap(".pace-need >> nth=1");
  await shoot("work", ".pace-counts");
  await shootDialog("accept", 1);
  await shootDialog("send-back", 2);
  await phone.close();

  const desk = await open(box, { language, height: 900 });
  await desk.page.evaluate(() => window.openSettings());
  await desk.page.locator(".pace-paired .pace-buttons").scrollIntoViewIfNeeded();
  await desk.shoot(`devices-${language}-settings`, ".setting-group:has(.pace-paired)");
  await desk.close();
}

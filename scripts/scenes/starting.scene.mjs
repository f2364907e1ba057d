// Starting an agent, on the desktop and on a phone, in both languages. A stand-in answers for the client.
import { approvedChange, standInClient } from "../../tests/starting/stand-in.js";
import { planText, Sandbox } from "../../tests/support/sandbox.js";

const WORDS = {
  en: [
    "Rate-limit the login route",
    "Export orders as CSV",
    "Show the limit in the headers",
    "Let people reset their password by e-mail.",
  ],
  zh: ["为登录接口限流", "把订单导出为 CSV", "在响应头中显示限额", "让用户可以通过邮件重置密码。"],
};

export default async function (open) {
  for (const [language, words] of Object.entries(WORDS)) {
    const box = new Sandbox();
    const client = standInClient(box);
    await walkThrough(open, { box, client, language }, words).finally(client.close);
  }
}

async function walkThrough(open, { box, client, language }, [first, second, third, request]) {
  box.install("--agent", "codex");
  const after = approvedChange(box, "limiter", { title: first });
  approvedChange(box, "export", { title: second });
  approvedChange(box, "headers", { title: third, after });
  box.cli(["new"], { input: planText({ title: request, tasks: [request] }) });

  const desk = await open(box, { language, height: 900 });
  const phone = await open(box, { phone: true, language, scale: 2 });
  const on = ({ page, shoot }) => ({
    click: (selector) => page.locator(selector).first().click(),
    async shoot(name, waitsFor, part) {
      await page.locator(waitsFor).first().scrollIntoViewIfNeeded({ timeout: 60_000 });
      await shoot(`starting-${language}-${name}`, part);
    },
  });
  const { click, shoot } = on(desk);
  await desk.command("open-control-center");
  await click(".pace-start-work button");
  await desk.page.locator(".modal textarea").fill(request);
  client.set("untrusted");
  await shoot("request", ".modal .pace-banner", ".modal");
  await click(".modal .mod-cta");
  await shoot("refused", ".modal [role=alert] .pace-banner", ".modal");
  client.set("untrusted", false);
  await click(".modal .mod-cancel");

  await click(".pace-need");
  await shoot("approve", "[data-key=approve-and-start]");
  await click(".pace-start-work button >> nth=1");
  await shoot("run-queue", ".modal .pace-queue-entries", ".modal");
  client.set("busy");
  await click(".modal .mod-cta");
  await click(".pace-change >> nth=1");
  await shoot("queue", ".pace-session[data-state=working] ~ .pace-queue");
  await click(".pace-session-controls button");
  await shoot("terminal", ".pace-terminal-command", ".modal");
  await click(".modal .mod-cancel");
  client.set("rate-limited");
  client.set("busy", false);
  await shoot("halted", ".pace-queue [data-tone=error]");

  const hand = on(phone);
  await phone.command("open-control-center");
  await hand.click(".pace-device-card button");
  await phone.page.locator(".modal input").fill("iPhone");
  await hand.click(".modal .mod-cta");
  box.session().type(`pair ${await phone.page.locator(".pace-device-code").innerText()}`);
  await desk.page.evaluate(() => window.openSettings());
  await click(".pace-from-devices button");
  await shoot("allow-devices", ".pace-modal .pace-banner", ".pace-modal");
  await click(".pace-modal .mod-cta");
  await hand.shoot("phone-home", ".pace-device-change button");
  await shoot("settings", ".pace-most", ".setting-group:has(.pace-most)");
  await hand.click(".pace-device-start button");
  await phone.page.locator(".modal textarea").fill(request);
  await hand.shoot("phone-request", ".modal");
  await hand.click(".modal .mod-cta");
  await hand.shoot("phone-sent", ".pace-device-sent [data-tone=success]");
  await Promise.all([phone.close(), desk.close()]);
}

// Needs you, with each thing that a session can ask or leave behind, on the desktop and on a phone.
import { planText, Sandbox } from "../../tests/support/sandbox.js";

const ENGLISH = {
  titles: [
    "Rate-limit the login route",
    "Cache the prices",
    "Export invoices",
    "Retry failed mail",
    "Fix the tax rounding",
  ],
  message: "The limiter is in place:\n\n```ts\nconst limit = bucket(5);\n```\n\nShould a failed login count twice?",
  question: "Where should the cache live?",
  options: [
    { label: "Redis", description: "Shared by all servers" },
    { label: "Memory", description: "Simpler, and lost on a restart" },
  ],
};
const CHINESE = {
  titles: ["为登录接口限流", "缓存价格", "导出发票", "重试发送失败的邮件", "修正税额的舍入"],
  message: "限流器已经就绪：\n\n```ts\nconst limit = bucket(5);\n```\n\n登录失败是否要计两次？",
  question: "缓存应该放在哪里？",
  options: [
    { label: "Redis", description: "所有服务器共享" },
    { label: "内存", description: "更简单，但重启后会丢失" },
  ],
};

export default async function (open) {
  await walkThrough(open, "en", ENGLISH);
  await walkThrough(open, "zh", CHINESE);
}

async function walkThrough(open, language, { titles, message, question, options }) {
  const box = new Sandbox();
  const [asking, choosing, prompting, limited, finishing] = titles.map((title) => {
    const session = box.session();
    session.start();
    session.pace(["new"], planText({ title, checks: ["node --version"] }));
    session.type("approve");
    session.fire("UserPromptSubmit", { prompt: "Go on." });
    return session;
  });
  for (const words of [["task", "done", "T-009", "T-010"], ["verify"], ["close"]]) finishing.pace(words);
  finishing.fire("SessionEnd");
  limited.fire("StopFailure", { error: "rate_limit" });
  limited.fire("SessionEnd");
  asking.stop({ last_assistant_message: message });
  const install = { command: "npm install csv-stringify", description: "Add the CSV library" };
  const hooks = [
    asking.launch("Stop"),
    choosing.launch("PermissionRequest", {
      tool_name: "AskUserQuestion",
      tool_input: { questions: [{ question, options }] },
    }),
    prompting.launch("PermissionRequest", { tool_name: "Bash", tool_input: install }),
  ];

  try {
    const desk = await open(box, { language, height: 1700 });
    await desk.command("open-control-center");
    await desk.page.locator(".pace-ask-option").first().click();
    await desk.page.locator('.pace-ask:has(pre) .mod-cta:not([aria-disabled="true"])').waitFor();
    await desk.shoot(`needs-${language}`, ".mod-right-split");

    const phone = await open(box, { phone: true, language });
    const tap = (selector) => phone.page.locator(selector).first().tap();
    await phone.command("open-control-center");
    await tap(".pace-device-card button");
    await phone.page.locator(".modal input").fill("iPhone");
    await tap(".modal .mod-cta");
    box.session().type(`pair ${await phone.page.locator(".pace-device-code").innerText()}`);
    await desk.page.evaluate(() => window.openSettings());
    await desk.page.locator(".pace-from-devices button").click();
    await desk.page.locator(".pace-dialog .mod-cta").click();
    await desk.page.locator(".pace-dialog").first().waitFor({ state: "detached" });
    for (const [name, title, shown] of [
      ["permission", titles[2], ".pace-banner"],
      ["choices", titles[1], ".pace-ask-option"],
      ["question", titles[0], ".pace-ask"],
    ]) {
      await phone.page.locator(".pace-need", { hasText: title }).tap();
      await phone.page.locator(shown).first().waitFor();
      await phone.shoot(`needs-phone-${language}-${name}`);
      await tap(".pace-device-back");
    }
    await Promise.all([phone.close(), desk.close()]);
  } finally {
    for (const { child } of hooks) child.kill();
  }
}

// A change on its branch: History with its search, an agent's wish to reopen it, and a plan that overlaps other work.
import { closed, finish, LIMITER, team } from "../../tests/branch/branch.js";
import { hideTemporaryPaths } from "./shop.mjs";

const WORDS = {
  en: {
    titles: ["Rate-limit the login route", "Expire idle sessions", "Cache the prices", "Round prices once"],
    task: "Add the limiter",
    comment: "Review says that n is a poor name.",
    reply: "It is now called left.",
    request: "The reviewer wants 30 minutes, not 20.",
  },
  zh: {
    titles: ["为登录接口添加限流", "让闲置会话过期", "缓存价格", "价格只舍入一次"],
    task: "添加限流器",
    comment: "评审认为 n 这个名字不好。",
    reply: "已改名为 left。",
    request: "评审希望是 30 分钟，而不是 20 分钟。",
  },
};

function aWeekOfWork({ titles, task, comment, reply, request }) {
  const { box, git, commit, squash } = team();
  git("switch -qc limit-login");
  const { session } = closed(box, { [task]: (agent) => agent.write("src/limiter.js", LIMITER) }, { title: titles[0] });
  session.type(`changes ${comment}`);
  session.write("src/limiter.js", LIMITER.replace(/\bn\b/g, "left"));
  session.pace(["reply", "1", reply]);
  finish(session);
  commit();
  git("push -q origin limit-login");
  squash("limit-login");

  git("switch -qc idle-sessions origin/main");
  closed(box, { [titles[1]]: (agent) => agent.write("src/idle.js", "const minutes = 20;\n") }, { title: titles[1] });
  commit();
  box.approved({ title: titles[2], scope: ["lib/**"] }).session.write("lib/prices.js");
  box.planned({ title: titles[3], scope: ["lib/prices.js"] });
  const asker = box.session({ attended: false });
  asker.start();
  asker.fire("UserPromptSubmit", { prompt: request });
  asker.edit("src/idle.js", "20", "30");
  return box;
}

async function browsing(open, language) {
  const { page, command, shoot, close } = await open(aWeekOfWork(WORDS[language]), {
    language,
    width: 1240,
    height: 720,
  });
  const shootOnce = async (name, selector) => {
    await page.locator(selector).first().waitFor();
    await page.evaluate(() => document.querySelector(".notice-container")?.empty());
    await shoot(language === "en" ? name : `${name}-${language}`);
  };
  await hideTemporaryPaths(page);
  await command("open-control-center");
  await page.locator('[data-reason="reopen"]').click();
  await shootOnce("branch-reopen", ".pace-review header .pace-checkout");
  await page.locator('[data-reason="approve"]').click();
  await shootOnce("branch-overlap", ".pace-plan");
  await page.locator(".pace-history-row").click();
  await shootOnce("branch-history", ".pace-closed .pace-checkout");
  await page.locator(".pace-history-page input").fill("src/limiter.js:2");
  await shootOnce("branch-why", ".pace-line-reasons");
  await close();
}

export default async function (open) {
  await browsing(open, "en");
  await browsing(open, "zh");
}

// A proof in the Checks tab, beside the tasks, and on a phone.
import { ADD, changed, nodeTests, SUM } from "../../tests/proof/project.js";

export default async function (open) {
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

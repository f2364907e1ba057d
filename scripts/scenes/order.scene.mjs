// Plans in order, and a project's rules.
import { planText, Sandbox } from "../../tests/support/sandbox.js";

function vaultWithPlans() {
  const box = new Sandbox();
  const { session, id } = box.planned({ title: "Add the orders table", scope: ["db/**"] });
  session.pace(["new", "--after", id], planText({ title: "Serve orders from the API", scope: ["api/**"] }));
  session.pace(["new"], planText({ title: "Document the checkout", scope: ["docs/**"] }));
  session.pace(["finding", "--correction"], "Use pnpm\nThe agent ran `npm install`, which wrote a second lock file.");
  box.rewrite("spec.md", (text) => text.replace("# migrations/", "migrations/  # applied in production"));
  return box;
}

export default async function (open) {
  for (const language of ["en", "zh"]) {
    const { page, command, shoot, close } = await open(vaultWithPlans(), { language, height: 1000 });
    const dialog = async (name) => {
      await page.locator(".modal .mod-cta").waitFor();
      await shoot(`${name}-${language}`, ".modal");
    };
    await command("open-control-center");
    await page.locator(".pace-order-after").waitFor();
    await command("approve-together");
    await dialog("approve-together");
    await page.locator(".modal .mod-cta").click();
    await page.locator(".pace-change [data-phase=on-hold]").waitFor();
    await page.locator(".pace-notes-panel summary").click();
    await page.locator(".pace-notes-panel-row").waitFor();
    await shoot(`order-${language}`, ".pace-sidebar");
    await page.locator(".pace-notes-panel-row .clickable-icon").first().click();
    await dialog("make-rule");
    await page.locator(".modal .mod-cancel").click();
    await command("edit-rules");
    await dialog("edit-rules");
    await close();
  }
}

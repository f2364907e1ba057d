import { rmSync } from "node:fs";
import { join } from "node:path";
import { put, Sandbox } from "../../tests/support/sandbox.js";

export default async function (open) {
  const box = new Sandbox({ install: false });
  const hooks = { Stop: [{ hooks: [{ type: "command", command: "node ~/.claude/hooks/pace/stop.js" }] }] };
  put(join(box.config, "settings.json"), JSON.stringify({ model: "opus", hooks }, undefined, 2));
  const { page, command, shoot, close } = await open(box, { width: 1160, height: 860 });
  await command("open-control-center");
  await page.getByText("Approve imported").waitFor();
  await shoot("setup-paceflow");
  await page.getByLabel("Move from PACEflow").check();
  await page.locator("summary", { hasText: "The hooks' registration" }).click();
  await shoot("setup-writes");
  await page.getByRole("button", { name: "Install" }).click();
  await page.locator(".notice").click();

  const { id } = box.planned({ title: "Cache the price list" });
  box.planned({ title: "Drop the old checkout", checks: [] });
  box.rewrite("task.md", (text) => text.replace(/^### CHG.*\n/gm, "$&<!-- APPROVED -->\n"));
  await page.locator(".pace-need", { hasText: "2 changes" }).click();
  await page.getByText(id).waitFor();
  await shoot("confirm-marked");
  await page.keyboard.press("Escape");

  const dialog = box.session().launch("PermissionRequest", {
    tool_name: "ExitPlanMode",
    tool_input: {
      plan: "# Add a health route\n\nThe load balancer needs one.\n\n## Steps\n1. Add `GET /health`\n2. Test it\n",
    },
  });
  await page.locator(".pace-need", { hasText: "Add a health route" }).click();
  await page.locator(".pace-tasks").waitFor();
  await shoot("review-plan-mode");
  dialog.child.kill();

  await page.evaluate(() => window.openSettings());
  await page.locator(".pace-health dl").waitFor();
  await shoot("settings");
  await close();

  const fresh = await open(new Sandbox({ install: false }), { width: 1160, height: 760 });
  await fresh.command("open-control-center");
  await fresh.page.getByText("Approve imported").waitFor();
  await fresh.shoot("setup");
  await fresh.page.getByText("Use another folder").click();
  await fresh.shoot("setup-folder");
  await fresh.page.getByRole("button", { name: "Not now" }).click();
  await fresh.shoot("sidebar-empty", ".mod-right-split");
  await fresh.close();

  const lost = new Sandbox();
  lost.approved();
  for (const folder of [lost.bridge, lost.data]) rmSync(folder, { recursive: true });
  const repaired = await open(lost, { width: 1160, height: 760 });
  await repaired.command("open-control-center");
  await repaired.page.getByRole("button", { name: "Repair" }).click();
  await repaired.page.locator(".modal").getByRole("button", { name: "Repair" }).click();
  await repaired.page.getByText("Take them back").waitFor();
  await repaired.shoot("setup-lost-records");
  await repaired.close();
}

import { rmSync } from "node:fs";
import { join } from "node:path";
import { Sandbox } from "../../tests/support/sandbox.js";

export default async function (open) {
  const box = new Sandbox();
  box.planned();
  rmSync(join(box.bridge, "host.cjs"));
  const { page, command, shoot, close } = await open(box, { width: 1160, height: 620 });
  await command("open-control-center");
  await page.getByText("The bridge does not start").waitFor();
  await page.getByRole("button", { name: "Repair" }).waitFor();
  await shoot("bridge-damaged");
  await page.evaluate(() => window.openSettings());
  await page.getByLabel("Launcher").fill("flatpak-spawm --host");
  await page.keyboard.press("Enter");
  await page.getByText("It is not known whether").waitFor();
  await shoot("launcher-failed");
  await close();
}

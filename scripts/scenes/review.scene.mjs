import { Sandbox } from "../../tests/support/sandbox.js";

export default async function (open) {
  const box = new Sandbox();
  box.planned();
  const { page, command, shoot, close } = await open(box);
  await command("open-control-center");
  await page.locator(".pace-need").waitFor();
  await shoot("sidebar");
  await close();
}

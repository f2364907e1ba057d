// A review with lines that may be the person's own, with others' edits, and the previews of an undo.
import { join } from "node:path";
import { put } from "../../tests/support/sandbox.js";
import { limiterWritten, WORDS } from "./limiter.mjs";
import { hideTemporaryPaths } from "./shop.mjs";

const LABELS = {
  en: { change: "Undo the change", whiteSpace: "Hide changes of white space", mine: "This was me" },
  zh: { change: "撤销整个变更", whiteSpace: "隐藏空白字符的改动", mine: "这是我改的" },
};

function withOtherWriters(language) {
  const { box, session } = limiterWritten(WORDS[language]);
  const edit = (file, change) => box.rewrite(join(box.repo, file), change);
  box.git(["checkout", "-qb", "theirs"]);
  put(join(box.repo, "docs/deploy.md"), "# Deploying\n");
  box.git(["add", "docs"]);
  box.git(["commit", "-qm", "Say how to deploy"]);
  box.git(["checkout", "-q", "-"]);
  session.fire("UserPromptSubmit", { prompt: "Go on." });
  session.bash("git merge -q theirs");
  session.tool("Bash", { command: "npm test" }, () => {
    edit("src/auth/login.ts", (text) => `${text}\n// Ask support about the wording.\n`);
    put(join(box.repo, "src/auth/scratch.ts"), "console.log(await findUser(process.argv[2]));\n");
  });
  session.write("src/auth/users.ts", box.read(join(box.repo, "src/auth/users.ts")).replace("{ email }", "{email}"));
  session.bash("mv tests/auth/login.test.ts tests/auth/sign-in.test.ts");
  put(join(box.repo, "notes.txt"), "Five tries may be too few for the office.\n");
  return box;
}

async function reviewing(open, language) {
  const { page, command, shoot, close } = await open(withOtherWriters(language), {
    language,
    width: 1240,
    height: 1300,
  });
  const named = (name) => (language === "en" ? name : `${name}-${language}`);
  const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
  const dialog = async (name) => {
    await page.locator(".modal .mod-cancel").waitFor();
    await shoot(named(name), ".modal");
  };
  await hideTemporaryPaths(page);
  await command("open-control-center");
  await page.locator(".pace-change").click();
  await page.locator(".pace-segments button").last().click();
  await press(LABELS[language].whiteSpace);
  await page.locator(".pace-also-changed > summary").click();
  await page.locator(".pace-also-changed .pace-diff").waitFor();
  await page.evaluate(() => document.querySelector(".notice-container").empty());
  await page.locator('[data-path="src/auth/login.ts"] .pace-lines').hover();
  await shoot(named("origins"));

  await page.locator('[data-path="src/auth/login.ts"] .pace-undo-hunk button').nth(1).click();
  await dialog("undo-hunk");
  await page.keyboard.press("Escape");
  await press(LABELS[language].mine);
  await dialog("this-was-me");
  await page.keyboard.press("Escape");
  await press(LABELS[language].change);
  await page.locator(".pace-found-files input").first().check();
  await page.locator(".modal .pace-diff").getByText("Ask support").waitFor();
  await dialog("undo-found");
  await close();
}

export default async function (open) {
  await reviewing(open, "en");
  await reviewing(open, "zh");
}

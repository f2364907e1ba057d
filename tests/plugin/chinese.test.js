import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { CHINESE_REFUSALS, inChinese } from "../../plugin/chinese/refusals.ts";
import { until } from "../support/jsdom-host.js";
import { put, Sandbox } from "../support/sandbox.js";
import { open } from "./obsidian.js";

const catalogs = import.meta.glob("../../hook-bridge/protocol/refusals/*.ts", { eager: true });
const SENTENCES = Object.values(catalogs).flatMap(Object.values);

/** Any other value is text. */
const SAMPLES = {
  ...Object.fromEntries(["files", "names", "tasks", "known", "missing", "copies"].map((name) => [name, [`<${name}>`]])),
  writes: [{ during: "<command>", files: ["<found>"] }],
  phase: "pending",
  kind: "finding",
  what: "comment",
  live: [{ id: "<live>", phase: "stale" }],
  held: [{ id: "<held>", title: "Test it", status: "!" }],
  undone: { dropped: ["<dropped>"], restored: ["<restored>"], moved: ["<moved>"] },
  warnings: [{ kind: "unclosed-fence", about: ["<line>"] }],
  fault: { file: "<file>", message: "<id> has no task.", sentence: { code: "no-task", values: { id: "<id>" } } },
  problems: [
    {
      kind: "hooks-missing",
      path: "<path>",
      message: "<path> lacks hooks.",
      sentence: { code: "hooks-missing", values: { path: "<path>" } },
    },
  ],
  cure: { message: "Approve <id>.", sentence: { code: "delete-and-approve", values: { id: "<id>" } } },
  // Only the English has the agent's next command.
  stepForAgent: "",
};

function say(sentence) {
  return sentence(new Proxy(SAMPLES, { get: (samples, name) => samples[name] ?? `<${name}>` }));
}

describe("the catalogs of refusals", () => {
  it("have each code once in English and once in Chinese", () => {
    expect(SENTENCES.map(({ code }) => code).sort()).toEqual(Object.keys(CHINESE_REFUSALS).sort());
  });

  it("show the same values in both languages", () => {
    const valuesIn = (text) => new Set(text.match(/<\w+>/g));
    for (const { code, en } of SENTENCES) {
      const [english, chinese] = [say(en), say(CHINESE_REFUSALS[code])];
      expect(chinese, code).toMatch(/\p{Script=Han}/u);
      expect(english + chinese, code).not.toMatch(/undefined|\[object/);
      expect(valuesIn(chinese), code).toEqual(valuesIn(english));
    }
  });

  it("keep the Chinese out of the bridge", () => {
    const words = "暂停最长";
    expect(CHINESE_REFUSALS["pause-too-long"]()).toContain(words);
    const escaped = [...words].map((sign) => `\\u${sign.charCodeAt(0).toString(16)}`).join("");
    const bundles = readdirSync("dist", { recursive: true }).filter((name) => name.endsWith(".cjs"));
    const code = bundles.map((name) => readFileSync(join("dist", name), "utf8").toLowerCase()).join();
    expect([code.includes("pause-too-long"), code.includes(escaped)]).toEqual([true, false]);
  });

  it.each([
    ["an unknown code", { code: "from-a-later-release", values: {} }],
    ["a name that every object has", { code: "toString", values: {} }],
    ["other values", { code: "undo-conflicts", values: {} }],
  ])("leave the English for a sentence with %s", (_, sentence) => {
    expect(inChinese({ message: "No.", sentence })).toBe("No.");
  });
});

describe("the plugin in Chinese", () => {
  it("says why a form is refused", async () => {
    const box = new Sandbox();
    box.planned();
    put(join(box.repo, "design.md"), "# A design\n\nOnly prose.\n");
    const obsidian = await open(box, { language: "zh" });
    for (const [action, field, typed, button, words] of [
      ["暂停门禁", "分钟", "abc", "暂停", "暂停时长须是大于 0 的分钟数"],
      ["暂停门禁", "分钟", "0", "暂停", "暂停时长须是大于 0 的分钟数"],
      ["暂停门禁", "分钟", "1441", "暂停", "暂停最长 24 小时"],
      ["重命名项目", "名称", "!!!", "重命名", "项目名称至少要有一个文字或数字"],
      ["导入计划文件", "计划文件", "none.md", "预览", "none.md 不存在"],
      ["导入计划文件", "计划文件", "design.md", "预览", "design.md 中没有任务"],
    ]) {
      await obsidian.click("shop 的操作");
      await obsidian.click(action);
      await obsidian.fill(field, typed);
      await obsidian.click(button, ".modal");
      await obsidian.shows(words, ".modal [role=alert]");
      await obsidian.click("取消", ".modal");
      await until(() => obsidian.all(".modal").length === 0);
    }
  });

  it("says why a project or a change cannot be read, with the cure", async () => {
    const box = new Sandbox();
    const { id } = box.approved();
    box.planned({}, { cwd: box.repository("blog") });
    writeFileSync(join(box.vault, "projects", "blog", "task.md"), Buffer.from([0xc4, 0xe3, 0xba, 0xc3]));
    const record = readdirSync(box.store, { recursive: true }).find((name) =>
      name.endsWith(join("shop", "changes", `${id}.json`)),
    );
    put(join(box.store, record), "{");
    const obsidian = await open(box, { language: "zh" });
    await obsidian.shows("task.md 不是 UTF-8 文本", '[data-project="blog"]');
    await obsidian.shows(`不是有效的 JSON 对象。请删除它，然后重新批准 ${id}。`, '[data-project="shop"]');
  });
});

it("refuses a typed pause of no length, and one that is too long, each for its own reason", () => {
  const { session } = new Sandbox().planned();
  const refused = (text) => JSON.stringify(session.type(`pause ${text}`));
  expect(refused("abc")).toContain("Give the pause in minutes or hours");
  expect(refused("0")).toContain("a number of minutes above 0");
  expect(refused("25h")).toContain("up to 24 hours");
});

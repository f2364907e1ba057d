import { Notice } from "obsidian";
import { chineseList, listOf } from "../../hook-bridge/protocol/words";
import type { Control } from "../control";
import { translated } from "../language";
import { ask } from "../ui/prompts";

const MOST_NAMES = 10;

const TEXT = translated(
  {
    title: "Take back earlier records",
    text: (names: string[]) =>
      `This computer has a new ID. The vault still has the approvals, links and switches that it made under an earlier one, for ${listOf(names, MOST_NAMES)}. What you have decided since then stays. Repair offers this again.`,
    action: "Take them back",
    done: "The earlier records are back.",
  },
  {
    title: "取回以前的记录",
    text: (names) =>
      `这台电脑有了新的 ID。库中仍有它用以前的 ID 为 ${chineseList(names, MOST_NAMES)} 留下的批准、关联和开关。你此后所做的决定保持不变。修复时会再次询问。`,
    action: "取回",
    done: "以前的记录已取回。",
  },
);

/** Asks nothing unless this computer has lost an ID under which it stored something. */
export async function offerLostRecords(control: Control): Promise<void> {
  const host = await control.host();
  const names = await host.lostProjects();
  if (names.length === 0) return;
  ask(control, {
    title: TEXT.title,
    text: TEXT.text(names),
    action: TEXT.action,
    async submit() {
      await host.recoverRecords();
      await control.projects.refresh();
      new Notice(TEXT.done);
    },
  });
}

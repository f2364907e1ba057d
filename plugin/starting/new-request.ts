import { Notice } from "obsidian";
import { endOfFrontMatter } from "../../hook-bridge/protocol/markdown/front-matter";
import { titleOf } from "../../hook-bridge/protocol/notes/note";
import type { ProjectView } from "../../hook-bridge/protocol/views/project";
import type { Control } from "../control";
import { askToStart, whileStarting } from "./ask-to-start";
import { TEXT } from "./strings";

/** `draft` is what a thought or a finding says, for the person to make their own. */
export function newRequest(control: Control, { name }: ProjectView, draft?: string): Promise<void> {
  return askToStart(control, {
    title: `${TEXT.newRequest}: ${name}`,
    subject: draft,
    fields: { words: { label: TEXT.words, hint: TEXT.wordsHint, rows: 6, value: draft } },
    action: TEXT.start,
    offersWorktree: true,
    async submit({ agent, inWorktree = false }, { words = "" }) {
      await whileStarting(control.act(name, (host) => host.startRequest(name, { words, agent, inWorktree })));
      new Notice(TEXT.requested);
    },
  });
}

export async function requestFromThought(control: Control, project: ProjectView, path: string): Promise<void> {
  const { vault } = control.app;
  const file = vault.getFileByPath(path);
  const text = file ? await vault.read(file) : "";
  const body = text.slice(endOfFrontMatter(text)).trim();
  await newRequest(control, project, `${titleOf(path)}\n\n${body}`.trim());
}

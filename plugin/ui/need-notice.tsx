import { Notice } from "obsidian";
import { plainLine } from "./markdown";

const NOTICE_MS = 8000;

/** Tells of something that needs the person. `title` is a line of Markdown. */
export function needNotice(heading: string, title: string, onClick: () => void): Notice {
  const message = createFragment();
  message.createDiv({ cls: "pace-notice-heading", text: heading });
  message.createDiv({ text: plainLine(title) });
  const notice = new Notice(message, NOTICE_MS);
  notice.containerEl.addEventListener("click", onClick);
  return notice;
}

import { Notice } from "obsidian";
import { plainLine } from "./markdown";
import { filled } from "./mount";

const NOTICE_MS = 8000;

/** Tells of something that needs the person. `title` is a line of Markdown. */
export function needNotice(heading: string, title: string, onClick: () => void): Notice {
  const notice = new Notice("", NOTICE_MS);
  const lines = [<div class="pace-notice-heading">{heading}</div>, <div>{plainLine(title)}</div>];
  filled(notice.messageEl.createDiv(), lines);
  notice.containerEl.addEventListener("click", onClick);
  return notice;
}

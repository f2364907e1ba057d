import type { Plugin } from "obsidian";
import type { VNode } from "preact";
import type { Control } from "../control";
import { report } from "../error-words";
import { WORDS } from "../strings";
import { Button, Icon } from "../ui/components";
import { useNews } from "../ui/hooks";
import { plainLine } from "../ui/markdown";
import { mount } from "../ui/mount";
import { needNotice } from "../ui/need-notice";
import { REASON_NAMES } from "../ui/reasons";
import { needsOf, noNeedsText, type OpenableNeed } from "./needs";
import { openSidebar, SIDEBAR_ICON } from "./open-sidebar";
import { TEXT } from "./strings";

/** Keeps a count in the status bar, and speaks up when something new needs the person. */
export function addAlerts(plugin: Plugin, control: Control): void {
  const open = (): Promise<unknown> => openSidebar(control);
  const item = plugin.addStatusBarItem();
  item.addClass("mod-clickable");
  plugin.register(mount(item, <Status control={control} />));

  let known: Set<string> | undefined;
  let announced: OpenableNeed[] = [];
  let dismiss = (): void => undefined;
  plugin.register(() => dismiss());
  const update = (): void => {
    if (!control.projects.ready) return;
    const needs = needsOf(control);
    const fresh = needs.filter(({ key }) => known && !known.has(key));
    known = new Set(needs.map(({ key }) => key));
    const [first] = fresh;
    if (first || !announced.some(({ key }) => known?.has(key))) dismiss();
    if (first) announced = fresh;
    if (first && fresh.length === 1) dismiss = announce(`${REASON_NAMES[first.reason]} · ${first.project}`, first);
    else if (first) dismiss = announce(WORDS.title, { title: TEXT.moreWaiting(fresh.length), open });
  };
  update();
  plugin.register(control.projects.subscribe(update));
  plugin.register(control.device.subscribe(update));
}

function Status({ control }: { control: Control }): VNode {
  useNews(control.projects, control.device, control.health);
  const count = needsOf(control).length;
  const unreadable = control.projects.problem === undefined ? undefined : TEXT.unreadable;
  const down = control.health.latest?.gateRuns === false ? TEXT.gateDown : unreadable;
  const words = down ?? (count > 0 ? TEXT.waiting(count) : "");
  return (
    <Button
      class="pace-status"
      aria-label={words || noNeedsText(control)}
      data-state={down ? "down" : words && "waiting"}
      onClick={() => openSidebar(control)}
    >
      <Icon name={SIDEBAR_ICON} />
      {words}
    </Button>
  );
}

/** Returns the way to take it down again. */
function announce(heading: string, { title, open }: Pick<OpenableNeed, "title" | "open">): () => void {
  const follow = (): void => void Promise.resolve(open()).catch(report);
  const notice = needNotice(heading, title, follow);

  const inBackground = !activeDocument.hasFocus() && "Notification" in window;
  const notification = inBackground ? new Notification(heading, { body: plainLine(title) }) : undefined;
  notification?.addEventListener("click", () => {
    window.focus();
    follow();
  });
  return () => {
    notice.hide();
    notification?.close();
  };
}

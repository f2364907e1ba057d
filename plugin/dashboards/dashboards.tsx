import { MarkdownRenderChild, Notice, Platform, type Plugin } from "obsidian";
import type { VNode } from "preact";
import { DASHBOARDS } from "../../hook-bridge/protocol/notes/dashboards";
import { isRefusal } from "../../hook-bridge/protocol/refusal";
import type { Control } from "../control";
import { errorWords, report } from "../error-words";
import { openWhenSeen } from "../notes/open-note";
import { Banner } from "../ui/components";
import { mount } from "../ui/mount";
import { LiveList } from "./live-list";
import { readSelection } from "./selection";
import { TEXT } from "./strings";

export function addDashboards(plugin: Plugin, control: Control): void {
  plugin.addCommand({ id: "open-dashboard", name: TEXT.open, callback: () => openHome(control).catch(report) });
  plugin.addCommand({ id: "create-dashboards", name: TEXT.create, callback: () => create(control).catch(report) });
  plugin.registerMarkdownCodeBlockProcessor("pace", (source, element, context) => {
    const child = new MarkdownRenderChild(element);
    child.register(mount(element, blockFor(control, source)));
    context.addChild(child);
  });
  if (!Platform.isMobile) keepOverviews(control);
}

function blockFor(control: Control, source: string): VNode {
  try {
    return <LiveList control={control} selection={readSelection(source)} />;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return <Banner tone="error" text={errorWords(error)} />;
  }
}

/** While the home note exists, a dashboard that the person has deleted stays deleted. */
async function openHome(control: Control): Promise<void> {
  // The vault may have had the folder already, in another letter case.
  const isHome = (path: string): boolean => path.toLowerCase() === DASHBOARDS.home.toLowerCase();
  const existing = control.app.vault.getMarkdownFiles().find(({ path }) => isHome(path));
  await openWhenSeen(control, existing?.path ?? (await create(control)).find(isHome) ?? DASHBOARDS.home);
}

async function create(control: Control): Promise<string[]> {
  const paths = await (await control.vaultHost()).createDashboards();
  new Notice(paths.length > 0 ? TEXT.created(paths.join(", ")) : TEXT.allThere);
  return paths;
}

/** No hook sees what a person edits here. The first reading is left out: it would read every project twice. */
function keepOverviews(control: Control): void {
  let started = false;
  const keep = (names: string[]): Promise<void> =>
    control.inBackground(async (host) => {
      for (const name of names) await host.keepOverview(name);
    });
  control.projects.subscribe((changed) => {
    if (started) void keep([...changed]);
    started = control.projects.ready;
  });
}

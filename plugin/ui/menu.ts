import { Menu } from "obsidian";
import { report } from "../error-words";

export interface MenuEntry {
  name: string;
  icon: string;
  run: () => unknown;
}

export function showMenu(entries: MenuEntry[], under: HTMLElement): void {
  const menu = new Menu();
  for (const { name, icon, run } of entries) {
    const choose = (): Promise<unknown> => Promise.resolve(run()).catch(report);
    menu.addItem((item) => item.setTitle(name).setIcon(icon).onClick(choose));
  }
  const { left, bottom } = under.getBoundingClientRect();
  menu.showAtPosition({ x: left, y: bottom }, under.ownerDocument);
}

import enHome from "../../../templates/en/dashboard-home.md";
import enProjects from "../../../templates/en/dashboard-projects.base";
import enTasks from "../../../templates/en/dashboard-tasks.md";
import zhHome from "../../../templates/zh/dashboard-home.md";
import zhProjects from "../../../templates/zh/dashboard-projects.base";
import zhTasks from "../../../templates/zh/dashboard-tasks.md";
import type { Language } from "../schemas/settings";
import { DASHBOARDS } from "./dashboards";

const TEMPLATES = [
  { path: DASHBOARDS.home, en: enHome, zh: zhHome },
  { path: DASHBOARDS.tasks, en: enTasks, zh: zhTasks },
  { path: DASHBOARDS.projects, en: enProjects, zh: zhProjects },
];

/** A folder's name where a path starts: in a dashboard's own, in a link, or in a query. */
const FOLDER = /(^|\[\[|FROM "|inFolder\("|folder, "|\/\^)(projects|dashboards|knowledge|thoughts)\b/g;

/** `spelling` gives one of our folders' names in the case that the vault has it in. */
export function dashboardNotes(
  language: Language,
  spelling: (folder: string) => string,
): { path: string; text: string }[] {
  const spelled = (text: string): string =>
    text.replace(FOLDER, (_, lead: string, folder: string) => lead + spelling(folder));
  return TEMPLATES.map((template) => ({ path: spelled(template.path), text: spelled(template[language]) }));
}

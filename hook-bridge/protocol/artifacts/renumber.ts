// Two computers can allot the same IDs before they sync. This gives one of the two changes others.
import { endOf, sectionsOf, type Section } from "../markdown/line-forms";
import { scanAll, scanLive } from "../markdown/lines";
import { applySplices } from "../markdown/splice";
import { isOpen, taskId, type ArtifactName } from "../plan/change";
import { tasksIn } from "../plan/task-list";
import { refusal } from "../refusal";
import { NO_TWIN } from "../refusals/plans";
import { nextChangeId, nextTaskNumber } from "./next-ids";
import { indexLinesIn } from "./plan-file";

/** An ID in prose or after a line end in JSON, and not one that is part of a file's name. */
const MENTION = /(^|[^\w/.-]|\\[nt])((?:CHG|HOTFIX)-\d{8}-\d+|T-\d+)(?![\w/-]|\.\w)/gi;

export interface Renumbering {
  id: string;
  /** It is the change that this computer submitted or approved. */
  isOwn: boolean;
  /** Each old ID with its new one: the change's first, then its tasks' if any of those is used twice. */
  ids: Map<string, string>;
  edits: Record<Extract<ArtifactName, "task.md" | "implementation_plan.md">, (text: string) => string>;
}

/** `own` is the plan that this computer knows under `id`, as Markdown. That one is renumbered, or else the last. */
export function renumbering(id: string, [taskText, planText]: [string, string], own: string, day: string): Renumbering {
  const groups = liveSections(taskText, id);
  const everyGroup = sectionsOf(scanAll(taskText).lines);
  const likeness = ({ title, body }: Section): number =>
    own.split("\n", 1)[0] === `# ${title}`
      ? 1 + tasksIn(body).filter(({ task }) => own.includes(task.title)).length
      : 0;
  const group = groups.toSorted((one, other) => likeness(one) - likeness(other)).at(-1);
  if (!group || everyGroup.filter((each) => each.id === id).length < 2) {
    throw refusal(NO_TWIN, { id });
  }

  const next = nextChangeId(id.startsWith("HOTFIX") ? "HOTFIX" : "CHG", day, [taskText, planText]);
  const others = everyGroup.filter(({ heading }) => heading.start !== group.heading.start).flatMap(taskIdsIn);
  const tasks = taskIdsIn(group);
  // One shift for all keeps a range on the index line true.
  const shift = nextTaskNumber(taskText, planText) - Math.min(...tasks.map(numberOf));
  const moved = tasks.some((task) => others.includes(task)) ? tasks : [];
  const ids = new Map([[id, next], ...moved.map((task): [string, string] => [task, taskId(numberOf(task) + shift)])]);

  const place = groups.indexOf(group);
  const matching = <Item>(items: Item[], hasTitle: (item: Item) => boolean): Item[] => {
    const [titled, ...more] = items.filter(hasTitle);
    const item = titled && more.length === 0 ? titled : items.length === groups.length ? items[place] : undefined;
    return item ? [item] : [];
  };
  const sectionSpans = (text: string): Span[] =>
    matching(liveSections(text, id), ({ title }) => title === group.title).map((section) => ({
      start: section.heading.start,
      end: endOf(section),
    }));
  const indexSpans = (text: string): Span[] => {
    const lines = indexLinesIn(scanLive(text).lines).filter((line) => line.id === id);
    const open = lines.filter(({ box }) => isOpen(box));
    return matching(open, ({ box }) => box.text.includes(` ${group.title} #change`)).map(({ box }) => box.line);
  };
  const edit = (text: string, spans: Span[]): string =>
    applySplices(
      text,
      spans.map(({ start, end }) => ({ start, end, text: renumbered(text.slice(start, end), ids), verbatim: true })),
    );
  return {
    id: next,
    isOwn: likeness(group) > 0,
    ids,
    edits: {
      "task.md": (text) => edit(text, sectionSpans(text)),
      "implementation_plan.md": (text) => {
        const indexed = edit(text, indexSpans(text));
        return edit(indexed, sectionSpans(indexed));
      },
    },
  };
}

export function renumbered(text: string, ids: Map<string, string>): string {
  return text.replace(MENTION, (_, lead: string, id: string) => lead + (ids.get(id.toUpperCase()) ?? id));
}

interface Span {
  start: number;
  end: number;
}

function liveSections(text: string, id: string): Section[] {
  return sectionsOf(scanLive(text).lines).filter((section) => section.id === id);
}

function taskIdsIn({ body }: Section): string[] {
  return tasksIn(body).flatMap(({ task }) => task.id || []);
}

function numberOf(task: string): number {
  return Number(task.slice("T-".length));
}

// What Tasks, Dataview and Obsidian put on a task's line. Each value has a closed form, so no other text fits in it.
import { editOutsideCode, maskCode } from "../markdown/code-spans";
import { inertLine } from "../markdown/inert";

const DATE = String.raw`(?:\[\[)?\d{1,4}[./-]\d\d?[./-]\d{1,4}(?:[ T]\d\d?:\d\d[\d:.Z+-]{0,13})?(?:\]\])?`;
const REPEAT_WORD = String.raw`\d{1,4}(?:st|nd|rd|th)?|(?:week)?days?|weeks?|months?|years?|on|the|last|and|other|when done|(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|may|june|july|august|september|october|november|december`;
const LINK_ID = "[a-z0-9]{6}";

function field(signs: string, key: string, value: string): string {
  return String.raw`[${signs}]\uFE0F? ?(?:${value})|[[(]${key}:: ?(?:${value})[\])]`;
}

const SCHEDULE = [
  field("📅📆🗓", "due", DATE),
  field("⏳⌛", "scheduled", DATE),
  field("🛫", "start", DATE),
  field("➕", "created", DATE),
  field("⏰", "reminder", DATE),
  field("🔁", "repeat", String.raw`every(?:,? (?:${REPEAT_WORD})\b){1,12}`),
  field("🏁", "onCompletion", "keep|delete"),
  field("🆔", "id", LINK_ID),
  field("⛔", "dependsOn", String.raw`${LINK_ID}(?:, ?(?=[a-z]*\d)${LINK_ID}){0,9}`),
  String.raw`[🔺⏫🔼🔽⏬]\uFE0F?|[[(]priority:: ?(?:highest|high|medium|normal|low|lowest)[\])]`,
];
const ENDED = [field("✅", "completion", DATE), field("❌", "cancelled", DATE)];
const KINDS = [...SCHEDULE, ...ENDED];

/** One word, with the space before it. A few digits alone, as in "react ^19", are a version. */
export const BLOCK_ID = /(?:^|\s)\^(?!\d{1,5}$)[a-z0-9]{1,12}(?:-\d{1,6})?$/i;
const REASON_FIELD = /(^|[^\\])\[reason:: ?((?:[^[\]]|\[\[[^[\]]*\]\]|\[[^[\]]*\])*)\]/i;

/** The usual global filters of Tasks. A vault may have another. */
const FILTER_TAGS = ["#task", "#tasks", "#todo"];
const TAG = String.raw`(?:^|\s)#[^\s#]+`;
const LAST_FIELD = `(?:${KINDS.map((kind) => `(${kind})`).join("|")}|${TAG})$`;
/** Most lines have neither an emoji nor "::", and are spared the compiling of that pattern. */
const FIELD_SIGN = /::|[\u2300-\u2bff\ud83c-\ud83e]/;
const MOST_TAGS = 30;
const LONGEST_FIELD = 120;
/** What leads up to a sign that would start a reason, a completion date or a block ID, and the sign's first backslash. */
const LOOKALIKE =
  /((?:^|[^\\])(?=\\*[[(](?:reason|completion|cancelled)::)|[✅❌]\uFE0F? ?(?:\[\[)?\d{1,4}(?=\\*[./-]\d)|(?:^|\s)(?=\\*\^[a-z0-9-]+$))(\\?)/gi;

export interface Fields {
  /** The text without the fields. */
  words: string;
  /** Dates, priority and the like, by kind. */
  schedule: Map<number, string>;
  /** The day that it was done or cancelled. */
  ended: string[];
  /** Where the fields and tags that end the text start. */
  start: number;
}

/** As in Tasks, fields count only at the end of the line, among its tags, and each kind once. */
export function fieldsOf(text: string): Fields {
  const found = new Map<number, string>();
  const tags: string[] = [];
  let rest = text.trimEnd();
  const last = FIELD_SIGN.test(text) ? new RegExp(LAST_FIELD, "iu") : undefined;
  while (tags.length < MOST_TAGS) {
    const match = last?.exec(rest.slice(-LONGEST_FIELD));
    if (!match) break;
    const isEscaped = /^[[(]/.test(match[0]) && rest.at(-match[0].length - 1) === "\\";
    if (isEscaped) break;
    const kind = match.slice(1).findIndex(Boolean);
    if (found.has(kind)) break;
    if (kind < 0) tags.unshift(match[0].trim());
    else found.set(kind, match[0]);
    rest = rest.slice(0, -match[0].length).trimEnd();
  }
  const inOrder = [...found].reverse();
  return {
    words: found.size === 0 ? text.trim() : [rest, ...tags].join(" ").trim(),
    schedule: new Map(inOrder.filter(([kind]) => kind < SCHEDULE.length)),
    ended: inOrder.filter(([kind]) => kind >= SCHEDULE.length).map(([, written]) => written),
    start: rest.length,
  };
}

/**
 * Takes out the tag by which Tasks knows a task of its own, where it starts the words or is among the tags that end
 * them. `filter` is the one set in the vault.
 */
export function splitFilterTag(words: string, filter?: string): { tag?: string; rest: string } {
  const list = words.split(" ");
  const lastWord = list.findLastIndex((word) => word !== "" && !word.startsWith("#"));
  const isFilter = (word: string): boolean => word === filter || FILTER_TAGS.includes(word.toLowerCase());
  const at = list.findIndex((word, index) => (index === 0 || index > lastWord) && isFilter(word));
  return at < 0 ? { rest: words } : { tag: list[at], rest: list.toSpliced(at, 1).join(" ").trim() };
}

export function reasonIn(text: string): { reason: string; start: number; end: number } | undefined {
  const match = REASON_FIELD.exec(maskCode(text));
  if (!match) return undefined;
  const [whole, lead = "", reason = ""] = match;
  const [start, end] = [match.index + (lead === " " ? 0 : lead.length), match.index + whole.length];
  return { reason: text.slice(end - 1 - reason.length, end - 1), start, end };
}

/** A reason as its field holds it. Brackets stay if they pair up, as in a link. */
export function writtenReason(reason: string): string {
  const words = inertLine(reason);
  return reasonIn(`[reason:: ${words}]`)?.reason === words ? words : words.replaceAll("[", "(").replaceAll("]", ")");
}

/** A block ID ends its line, until Dataview ticks the box and puts the day behind it. */
export function splitBlockId(text: string): { blockId: string; rest: string } {
  const behind = /\^[a-z0-9-]+(\s[^^]*)$/i.exec(text)?.[1] ?? "";
  const { start, ended } = fieldsOf(behind);
  const end = start === 0 && ended.length > 0 ? text.length - behind.length : text.length;
  const found = BLOCK_ID.exec(text.slice(0, end));
  return { blockId: found?.[0].trim() ?? "", rest: text.slice(0, found?.index ?? end) + text.slice(end) };
}

/** Parts what follows a task's ID into its title, its reason, and what ticking it or linking to it has appended. */
export function readTaskText(text: string): { title: string; reason?: string; appended?: string } {
  const found = reasonIn(text);
  const bare = (found ? text.slice(0, found.start) + text.slice(found.end) : text).trim();
  const { blockId, rest } = splitBlockId(bare);
  const { ended, start } = fieldsOf(rest);
  const tail = ended.reduce((kept, date) => kept.replace(` ${date}`, "").replace(date, ""), rest.slice(start));
  const appended = [...ended, blockId].join(" ").trim();
  return {
    title: editOutsideCode((rest.slice(0, start) + tail).trim(), (stretch) => stretch.replace(LOOKALIKE, "$1")),
    ...(found && { reason: found.reason }),
    ...(appended && { appended }),
  };
}

/** A title as it is written on its line: what `readTaskText` would take out of it gets a backslash. */
export function protectTitle(title: string): string {
  return readTaskText(title).title === title
    ? title
    : editOutsideCode(title, (stretch) => stretch.replace(LOOKALIKE, "$1\\$2"));
}

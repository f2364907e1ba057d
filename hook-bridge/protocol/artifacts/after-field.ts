// `[after:: ID]` on an index line, as people and Dataview spell it.
import { maskCode } from "../markdown/code-spans";

const ID = String.raw`(?:CHG|HOTFIX)-\d{8}-\d{2,}`;
/** With one colon it may be prose, so an ID must follow. The value may be a link. */
const FIELD = new RegExp(
  String.raw`\s?\\?[[(]\s{0,9}(?:\*\*)?after(?:\*\*)?\s{0,9}(?:[:：]{2}|[:：](?=\s{0,9}${ID}))((?:\[\[[^[\]]*\]\]|[^[\]()])*)[\])]`,
  "gi",
);

/** Each field in an index line's text, with the space before it. */
function afterFields(text: string): { start: number; end: number; value: string }[] {
  if (!/after/i.test(text)) return [];
  return [...maskCode(text).matchAll(FIELD)].map(({ 0: whole, 1: value = "", index }) => {
    const end = index + whole.length;
    return { start: index, end, value: text.slice(end - 1 - value.length, end - 1).trim() };
  });
}

/** Anything but one ID is given as it stands. It then names no change, so a slip never lifts the order. */
export function afterIn(text: string): string | undefined {
  const named = afterFields(text).flatMap(({ value }) => value.toUpperCase().match(new RegExp(ID, "g")) ?? value);
  return [...new Set(named)].filter(Boolean).join(", ") || undefined;
}

export function withoutAfter(text: string): string {
  return afterFields(text).reduceRight((rest, { start, end }) => rest.slice(0, start) + rest.slice(end), text);
}

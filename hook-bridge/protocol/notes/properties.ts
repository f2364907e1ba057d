// Splits a note into properties and body. A slip in one property costs at most that property.
import matter from "gray-matter";
import { parse, YAMLError, YAMLParseError } from "yaml";
import * as z from "zod/mini";
import { findPropertyBlock } from "../markdown/front-matter";
import { stated, type Stated } from "../refusal";
import {
  PROPERTIES_IN_OTHER_LANGUAGE,
  PROPERTIES_TOO_LOW,
  PROPERTIES_UNCLOSED,
  PROPERTY_NOT_YAML,
  PROPERTY_TWICE,
  SUMMARY_CUT,
} from "../refusals/notes";
import { holdsNoteProperties } from "./property-block";

export interface NoteProperties {
  /** By name in lower case. Values are text, lists and maps: `007` and `12:30` stay as they were typed. */
  properties: Map<string, unknown>;
  body: string;
  faults: Stated[];
}

const PROPERTY = /^["']?([^\s"'#:：-][^"':：\n]{0,40})["']?[:：](.*)/s;
const mapSchema = z.nullable(z.record(z.string(), z.unknown()));
/** gray-matter would take any line that starts with dashes for the end, and a word after the first for a language. */
const PLAIN_DELIMITERS = /^---\n(?:(?!---).*\n)*---(?:\n|$)/;

interface SplitNote {
  data: object;
  yaml: string;
  body: string;
  faults: Stated[];
}

export function readProperties(saved: string): NoteProperties {
  const text = saved.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const { data, yaml, body, faults } = readWellFormed(text) ?? readWithSlips(text);
  const entries = Object.entries(data).map(([name, value]): [string, unknown] => [name.trim().toLowerCase(), value]);
  const properties = new Map(entries);
  // In `summary: Fix #12 first`, YAML takes half of the sentence for a comment.
  const cut = /^summary:[ \t]+([^\s"'|>#].* #.*)/im.exec(yaml)?.[1];
  if (cut === undefined) return { properties, body, faults };
  return { properties: properties.set("summary", cut), body, faults: [...faults, stated(SUMMARY_CUT)] };
}

function readWellFormed(text: string): SplitNote | undefined {
  if (!PLAIN_DELIMITERS.test(text)) return undefined;
  const note = unlessMalformed(() => matter(text, { engines: { yaml: parseMap } }));
  return note && { data: note.data, yaml: note.matter, body: note.content, faults: [] };
}

/** For a block that is misplaced, never closed or not all YAML, and for a note without one. */
function readWithSlips(text: string): SplitNote {
  const none = (...faults: Stated[]): SplitNote => ({ data: {}, yaml: "", body: text, faults });
  const block = findPropertyBlock(text);
  if (!block) return none();
  const { above, closed, otherLanguage, yaml } = block;
  if (otherLanguage) return none(stated(PROPERTIES_IN_OTHER_LANGUAGE, { language: otherLanguage }));
  if (!holdsNoteProperties(block)) return none();

  const faults: Stated[] = [];
  if (!closed) faults.push(stated(PROPERTIES_UNCLOSED));
  else if (above !== "") faults.push(stated(PROPERTIES_TOO_LOW));
  return { data: mapIn(yaml) ?? readOneByOne(yaml, faults), yaml, body: above + text.slice(block.end), faults };
}

function readOneByOne(block: string, faults: Stated[]): object {
  const pieces = block.split(/\n(?=[^\s#-])/).filter((piece) => piece.trim() !== "");
  const maps = pieces.map(mapIn);
  const slip = pieces[maps.indexOf(undefined)];
  faults.push(
    slip === undefined ? stated(PROPERTY_TWICE) : stated(PROPERTY_NOT_YAML, { name: PROPERTY.exec(slip)?.[1] ?? "" }),
  );
  const entries = pieces.flatMap((piece, index) => (maps[index] ? Object.entries(maps[index]) : salvaged(piece)));
  return Object.fromEntries(entries);
}

/** What was probably meant by lines that are not YAML. A property that is indented by mistake is still one. */
function salvaged(piece: string): [string, unknown][] {
  return piece.split(/\n[ \t]+(?=\w+[:：])/).flatMap((part): [string, unknown][] => {
    const [, name, written = ""] = PROPERTY.exec(part.trim()) ?? [];
    const value = written.trim().replace(/^(["'])([^"']*)\1?$/, "$2");
    const items = value.split(/(?:^|\n)\s*[-*] /);
    return name === undefined ? [] : [[name, items.length > 1 ? items : value]];
  });
}

function mapIn(yaml: string): object | undefined {
  return unlessMalformed(() => parseMap(yaml));
}

function parseMap(yaml: string): object {
  const map = mapSchema.safeParse(parse(yaml, { schema: "failsafe", customTags: ["null"], logLevel: "error" }));
  if (!map.success) throw new YAMLParseError([0, yaml.length], "UNEXPECTED_TOKEN", "Properties must be a map.");
  return map.data ?? {};
}

function unlessMalformed<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    // An alias that is unknown or expands without end is a ReferenceError, and nesting without end a RangeError.
    if (error instanceof YAMLError || error instanceof ReferenceError || error instanceof RangeError) return undefined;
    throw error;
  }
}

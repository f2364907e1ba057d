// Which notes fit some words best.
import MiniSearch from "minisearch";
import { newestFirst } from "../dates";
import { noteTitle, type Note } from "./note";

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー`;
const RUN = new RegExp(String.raw`([${UNSPACED}]+)|[[\p{L}\p{N}\p{M}]--[${UNSPACED}]]+`, "gv");
const FILLERS = new Set(
  "a add an and are as at be by for from in into is it its not of on or that the this to use when with".split(" "),
);
const BOOST = { title: 3, summary: 3, tags: 2, body: 1 };

/** The notes that have a word of `query`, the best first, and the newer of two that fit alike. */
export function searchNotes(query: string, notes: Note[], bodyOf: (note: Note) => string = () => ""): Note[] {
  const all = termsOf(fold(query));
  const telling = all.filter((term) => !FILLERS.has(term));
  const terms = [...new Set((telling.length > 0 ? telling : all).map(stemOf))];
  if (terms.length === 0) return [];

  // The index serves one query, so it holds only that query's words. They may overlap, hence the lookahead.
  const longestFirst = terms.toSorted((one, other) => other.length - one.length);
  const mention = new RegExp(`(?=(${longestFirst.map(patternOf).join("|")}))`, "g");
  const index = new MiniSearch({
    fields: Object.keys(BOOST),
    tokenize: (text) => Array.from(text.replaceAll("_", " ").matchAll(mention), ([, term = ""]) => term),
    searchOptions: { boost: BOOST, tokenize: () => terms, bm25: { k: 1.2, b: 0, d: 0.5 } },
  });
  const ordered = newestFirst(notes);
  for (const [id, note] of ordered.entries()) {
    const texts = [noteTitle(note), note.summary, note.tags.join(" "), bodyOf(note)].map(fold);
    const [title, summary, tags, body] = texts;
    index.add({ id, title, summary, tags, body });
  }
  return index
    .search(query)
    .sort((one, other) => other.score - one.score || Number(one.id) - Number(other.id))
    .flatMap(({ id }) => ordered[Number(id)] ?? []);
}

/** All of `notes`: those that fit `words` first, then the rest by recency. In both groups, those with a fault come last. */
export function rankNotes(words: string, notes: Note[]): Note[] {
  return [...new Set([...soundFirst(searchNotes(words, notes)), ...soundFirst(newestFirst(notes))])];
}

/** A note whose date cannot be read counts as saved today, and its summary may be a guess. */
function soundFirst(notes: Note[]): Note[] {
  return notes.toSorted((one, other) => Number(one.faults.length > 0) - Number(other.faults.length > 0));
}

function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase();
}

/** Chinese has no spaces, so each pair of neighbours counts as a word. */
function termsOf(folded: string): string[] {
  return [...folded.matchAll(RUN)].flatMap(([run, unspaced = ""]) => {
    const singles = [...unspaced];
    return singles.length < 2 ? [run] : singles.slice(1).map((second, at) => `${singles[at]}${second}`);
  });
}

/** Always a prefix of the word, so that "limits", "limiter" and "limiting" meet. */
function stemOf(term: string): string {
  return term.replace(/^([a-z]{4,}?)(?:ing|ers?|ed|ies|es?|s|y)$|^([a-z]{2}[a-rt-z])s$/, "$1$2");
}

/** A Latin word is found at the start of a word, and a short one only whole. Other scripts are found anywhere. */
function patternOf(term: string): string {
  if (!/^[a-z0-9]+$/.test(term)) return term;
  return `\\b${term}${term.length > 3 ? "" : "(?=s?(?![a-z0-9]))"}`;
}

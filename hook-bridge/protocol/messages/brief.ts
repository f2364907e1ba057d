// Fits what a session should know into what an agent will pass on whole.
import { clipToSize, inCharacters, type TextSize } from "../words";

const BRIEF_LIMIT = 9499;

export interface BriefPart {
  /** Empty for the opening lines. */
  title: string;
  /** Where the rest is, if some is cut. */
  path: string;
  items: string[];
  /** The room that it has whatever else there is. What a part leaves goes to the others, in order. */
  share: number;
}

const SMALLEST_PIECE = 120;

/** Parts come most important first, and so do their items. */
export function assembleBrief(parts: BriefPart[], sizeOf: TextSize = inCharacters): string {
  const present = parts.filter(({ items }) => items.length > 0);
  const overhead = present.reduce((sum, part) => sum + sizeOf(heading(part) + omission(part)) + 3, 0);
  const wanted = present.map(({ items }) => items.reduce((sum, item) => sum + sizeOf(item) + 1, 0));
  const rooms = present.map(({ share }, index) => Math.min(share, wanted[index] ?? 0));

  let spare = BRIEF_LIMIT - overhead - rooms.reduce((sum, room) => sum + room, 0);
  const texts = present.map((part, index) => {
    const room = rooms[index] ?? 0;
    // With very long paths the spare room is negative, and each part gives some back.
    const extra =
      spare < 0 ? Math.floor(spare / (present.length - index)) : Math.min(spare, (wanted[index] ?? 0) - room);
    spare -= extra;
    return fill(part, room + extra, sizeOf);
  });
  return clipToSize(texts.join("\n\n"), BRIEF_LIMIT, sizeOf);
}

/** Puts a text's headings one rank lower, so that they stand under its part's. */
export function nested(markdown: string): string {
  return markdown.replace(/^#/gm, "##");
}

function fill(part: BriefPart, room: number, sizeOf: TextSize): string {
  const shown: string[] = [];
  for (const item of part.items) {
    if (sizeOf(item) >= room) {
      if (room >= SMALLEST_PIECE) shown.push(clipToSize(item, room - 1, sizeOf));
      return heading(part) + [...shown, omission(part)].join("\n");
    }
    shown.push(item);
    room -= sizeOf(item) + 1;
  }
  return heading(part) + shown.join("\n");
}

function heading({ title }: BriefPart): string {
  return title && `## ${title}\n`;
}

function omission({ path }: BriefPart): string {
  return `(Cut short. The rest: ${path})`;
}

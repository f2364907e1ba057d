// A project's past and a vault's notes, at any size.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const WHY = "Requests piled up behind one slow call, so the call moves to a queue with a limit of its own.";

/** The five artifacts, with closed changes of four tasks each and settled findings. Newest first, as they are kept. */
export function writeHistory(folder, { changes, findings }) {
  const closed = Array.from({ length: changes }, (_, index) => {
    const day = new Date(Date.UTC(2020, 0, 1 + index)).toISOString().slice(0, 10);
    const ids = [1, 2, 3, 4].map((step) => `T-${String(4 * index + step).padStart(3, "0")}`);
    return { day, ids, id: `CHG-${day.replaceAll("-", "")}-01`, title: `Move call ${index} to the queue` };
  }).reverse();
  const each = (list, text) => list.map(text).join("");
  const entry = ({ day, id, title }) =>
    `## ${day} ${id} ${title}\n\n${WHY}\n\n- **Files**: \`src/queue.ts\`\n- **Checks**: \`npm test\`: passed\n\n`;
  const settled = Array.from({ length: findings }, (_, index) => `Timeout ${index} is too short`);

  const files = {
    "spec.md": "# Specification\n\n## Stack\n\nTypeScript and PostgreSQL.\n\n## Never do\n\n- Log a card number.\n",
    "task.md": `# Tasks\n\n## Live\n\n<!-- ARCHIVE -->\n\n${each(closed, ({ id, title, ids }) => `### ${id}: ${title}\n\n<!-- APPROVED -->\n<!-- VERIFIED -->\n\n${each(ids, (task) => `- [x] ${task} Queue the call and test the limit\n`)}\n`)}`,
    "implementation_plan.md": `# Plan\n\n## Index\n\n${each(closed, ({ id, title, ids }) => `- [x] ${id} ${title} #change [tasks:: ${ids[0]}~${ids[3]}]\n`)}\n## Live changes\n\n<!-- ARCHIVE -->\n\n${each(closed, ({ id, title }) => `### ${id} ${title}\n\n${WHY}\n\n\`\`\`pace-verify\nnpm test\n\`\`\`\n\n`)}`,
    "walkthrough.md": `# Walkthrough\n\n| Date | What | Change |\n| --- | --- | --- |\n${each(closed, ({ day, id, title }) => `| ${day} | ${title} | ${id} |\n`)}\n${each(closed.slice(0, 3), entry)}<!-- ARCHIVE -->\n\n${each(closed.slice(3), entry)}`,
    "findings.md": `# Findings\n\n## Index\n\n${each(settled, (title) => `- [x] ${title} — Raised to ten seconds #finding [date:: 2020-01-01]\n`)}\n## Open questions\n\n## Corrections\n\n<!-- ARCHIVE -->\n\n${each(settled, (title) => `### [2020-01-01] ${title}\n\n${WHY}\n\n`)}`,
  };
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
}

/** One note in ten is about `project`. */
export function writeNotes(vault, count, project) {
  for (const folder of ["knowledge", "thoughts"]) mkdirSync(join(vault, folder), { recursive: true });
  for (let index = 0; index < count; index++) {
    const about = index % 10 === 0 ? project : `project-${index % 50}`;
    const properties = `summary: Limit ${index} belongs to the queue, not the caller\nstatus: concluded\nprojects: [${about}]\ntags: [queues]\nupdated: 2025-01-01`;
    writeFileSync(
      join(vault, index % 3 ? "knowledge" : "thoughts", `note-${index}.md`),
      `---\n${properties}\n---\n\n## Digest\n\n${WHY}\n\n## Detail\n\n${`${WHY}\n`.repeat(10)}`,
    );
  }
}

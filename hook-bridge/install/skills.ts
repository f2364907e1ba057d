// The bridge keeps a copy of each skill as it was installed, which tells ours from one that the person has edited.
import { join } from "node:path";
import { agentNamed } from "../agents/all";
import type { AgentId } from "../protocol/agents";
import type { Bundle } from "../protocol/views/setup";
import { isFile, readOrEmpty } from "../store/files/disk";
import { SKILLS } from "../store/projects/places";
import type { Layout } from "./layout";

export function skillPath({ config }: Layout, name: string): string {
  return join(config, "skills", name, "SKILL.md");
}

/** The skill `pace` is the command that a person types, which not every agent can take. */
export function skillsIn({ files }: Bundle, agent: AgentId): { name: string; text: string }[] {
  return Object.entries(files).flatMap(([path, text]) => {
    const name = /^skills\/(.+)\.md$/.exec(path)?.[1];
    return name && (name !== "pace" || agentNamed(agent).can.type) ? [{ name, text }] : [];
  });
}

/** Whether the skill is there, and is neither what we installed nor `shipped`. git may have changed its line ends. */
export function isPersonal(layout: Layout, name: string, shipped?: string): boolean {
  const path = skillPath(layout, name);
  const plain = (text: string): string => text.replaceAll("\r\n", "\n").trim();
  const ours = [readOrEmpty(join(layout.bridge, "skills", `${name}.md`)), shipped ?? ""];
  return isFile(path) && !ours.map(plain).includes(plain(readOrEmpty(path)));
}

/** The skills among a bundle's files. The bundle may be damaged, so one that is missing is empty. */
export function readSkills(folder: string): Bundle["files"] {
  const names = SKILLS.map((name) => `skills/${name}.md`);
  return Object.fromEntries(names.map((name) => [name, readOrEmpty(join(folder, name))]));
}

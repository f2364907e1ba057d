// The projects as a phone knows them: from their notes, and from what their computer has published.
import { TFolder, type Vault } from "obsidian";
import { readBoard } from "../../../hook-bridge/protocol/artifacts/board";
import type { Computer } from "../../../hook-bridge/protocol/devices/notes";
import { progressOf, type Change } from "../../../hook-bridge/protocol/plan/change";
import type { EvidenceState } from "../../../hook-bridge/protocol/rules/evidence";
import { stageOf, withPhase } from "../../../hook-bridge/protocol/rules/phase";
import { NO_WORK } from "../../../hook-bridge/protocol/schemas/summary";
import type { ChangeView, ProjectView } from "../../../hook-bridge/protocol/views/project";
import { publishedState } from "../progress";

function foldersIn(folder: TFolder | undefined): TFolder[] {
  return folder?.children.filter((child) => child instanceof TFolder) ?? [];
}

/** One of ours at the top of the vault, in whatever case the person has spelled it. */
export function topFolder(vault: Vault, name: string): TFolder | undefined {
  return foldersIn(vault.getRoot()).find((folder) => folder.name.toLowerCase() === name);
}

export async function readProjects(vault: Vault, computers: Computer[], names?: string[]): Promise<ProjectView[]> {
  const folders = foldersIn(topFolder(vault, "projects")).filter(
    ({ name, path }) => (names?.includes(name) ?? true) && vault.getFileByPath(`${path}/task.md`),
  );
  return Promise.all(folders.map((folder) => readProject(vault, computers, folder)));
}

async function readProject(vault: Vault, computers: Computer[], { name, path }: TFolder): Promise<ProjectView> {
  const read = async (artifact: string): Promise<string> => {
    const file = vault.getFileByPath(`${path}/${artifact}`);
    return file ? vault.read(file) : "";
  };
  const { changes, faults } = readBoard(await read("task.md"), await read("implementation_plan.md"));
  return {
    ...{
      name,
      root: undefined,
      remote: undefined,
      awayFrom: undefined,
      adopted: [],
      artifacts: path,
      vaultFolder: path,
      on: true,
      pausedUntil: undefined,
    },
    ...{
      dialogs: [],
      flagged: [],
      reopenings: [],
      unread: [],
      sessions: [],
      findings: [],
      corrections: [],
      events: [],
      faults,
    },
    changes: changes.map((change) => changeView(name, change, computers)),
  };
}

/** Where no computer has spoken, the markers that it writes into task.md tell the phase. */
function changeView(project: string, change: Change, computers: Computer[]): ChangeView {
  const staged = {
    change,
    record: {},
    checkouts: [],
    stage: stageOf(change, {}, "", "marker", () => false),
  };
  const unchecked: EvidenceState = {
    evidence: change.checks.length > 0 ? "unrun" : "none",
    checkedIn: [],
    signedOff: false,
    uncheckedIn: [],
    laterWrites: [],
    leftBehind: [],
  };
  const marked = withPhase(staged, NO_WORK, unchecked, { approval: "marker", signOff: "unchecked" });
  const { phase, evidence } =
    publishedState({ project, change: change.id, ...progressOf(change) }, computers) ?? marked;
  const stage = phase === "verifying" || phase === "verified" ? "tasks-done" : phase;
  return { ...marked, phase, evidence, stage, worktrees: [], drift: [], drafts: [] };
}

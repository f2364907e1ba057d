// What only a person sets: a pause, a project's switch, the settings.
import * as z from "zod/mini";
import { pauseText } from "../../protocol/messages/next-step";
import { refusal, stated } from "../../protocol/refusal";
import { CORRECT_OR_DELETE } from "../../protocol/refusals/files";
import { KEPT_OFF, PAUSE_NEEDS_MINUTES, PAUSE_TOO_LONG } from "../../protocol/refusals/projects";
import { LONGEST_PAUSE_MINUTES } from "../../protocol/rules/pause";
import { settingsSchema, type Settings } from "../../protocol/schemas/settings";
import { SETTINGS_VERSION } from "../../protocol/schemas/version";
import { pausedUntil } from "../../store/changes/changes";
import { writeJson } from "../../store/files/durable";
import { readJson } from "../../store/files/json-file";
import { withLock } from "../../store/files/lock";
import { isDisabled } from "../../store/projects/activation";
import { log } from "../../store/projects/log";
import type { Places } from "../../store/projects/places";
import type { Project } from "../../store/projects/project";
import { settingsPath } from "../../store/projects/settings";
import { noteSwitch } from "../../store/projects/switched-off";
import { tellAgent } from "../../store/sessions/inbox";
import { openStore } from "./registry-edits";
import { registerProject } from "./register";

const DEFAULT_PAUSE_MINUTES = 30;

/** Opens one project's gate for a while, and returns when that ends. The guards stay. */
export async function pause(project: Project, minutes = DEFAULT_PAUSE_MINUTES, givenIn?: string): Promise<number> {
  if (Number.isNaN(minutes) || minutes <= 0) throw refusal(PAUSE_NEEDS_MINUTES);
  if (minutes > LONGEST_PAUSE_MINUTES) throw refusal(PAUSE_TOO_LONG);
  const until = Date.now() + minutes * 60_000;
  log(project.places, await registerProject(project, { pausedAt: Date.now(), pausedUntil: until }), {
    kind: "release",
    message: `Paused for ${minutes} minutes.`,
  });
  tellAgent(project, { text: pauseText(until), wakes: "waiting", until, givenIn });
  return until;
}

export async function resume(project: Project, givenIn?: string): Promise<void> {
  const until = pausedUntil(project);
  await registerProject(project, { pausedAt: undefined, pausedUntil: undefined });
  if (until) tellAgent(project, { text: "The person ended the pause.", wakes: "nobody", until, givenIn });
}

export async function switchProject(project: Project, on: boolean): Promise<void> {
  if (on && isDisabled(project.root)) {
    throw refusal(KEPT_OFF, { root: project.root });
  }
  noteSwitch(await registerProject(project, { switched: on ? "on" : "off" }));
}

/** Keys that we do not know are kept. */
export async function updateSettings(places: Places, changes: Partial<Settings>): Promise<void> {
  openStore(places);
  await withLock(places.store, () => {
    const stored = readJson(settingsPath(places), z.record(z.string(), z.unknown()), stated(CORRECT_OR_DELETE));
    const merged = { ...stored, ...changes };
    writeJson(settingsPath(places), { ...merged, ...settingsSchema.parse(merged), version: SETTINGS_VERSION });
  });
}

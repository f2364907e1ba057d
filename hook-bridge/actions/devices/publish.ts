// Brings the published notes, and what the person has been told, in line with the projects as they are.
import { hostname } from "node:os";
import { requestSchema, type DeviceNote } from "../../protocol/devices/notes";
import { progressIn } from "../../protocol/devices/progress";
import { questionsIn } from "../../protocol/devices/questions";
import type { DeviceSettings } from "../../protocol/devices/device-settings";
import { oneTimeValue } from "../../protocol/devices/signing";
import { samePath } from "../../protocol/paths";
import { refusal } from "../../protocol/refusal";
import { NO_COMPUTER_ID } from "../../protocol/refusals/setup";
import { needsIn, type Need } from "../../protocol/views/needs";
import { isGated, type ProjectView } from "../../protocol/views/project";
import { changeLedger, type Ledger } from "../../store/devices/ledger";
import { keepNotes } from "../../store/devices/note-files";
import { readDeviceSettings } from "../../store/devices/device-settings";
import { PLATFORM } from "../../store/files/disk";
import { readInstall } from "../../store/projects/install-id";
import { requireVault, type Places } from "../../store/projects/places";
import { allProjects, type Project } from "../../store/projects/project";
import { viewOf } from "../reading/view";
import { tellPerson } from "./tell-person";

/** Carrying out an answer takes milliseconds. After this long, the process that took it is gone. */
const ABANDONED_MS = 60_000;
const MOST_SUPERSEDED = 20;

export function computerId({ data }: Places): string {
  const id = readInstall(data)?.id;
  if (id === undefined) throw refusal(NO_COMPUTER_ID);
  return id;
}

/** One bridge has one ledger, and so publishes to one vault. */
export function servesVault({ vault, installedVault }: Places): boolean {
  return samePath(vault ?? "", installedVault ?? "", PLATFORM);
}

/** What is published of the other projects stays as it is. */
export async function publish(places: Places, projects: Project[]): Promise<void> {
  requireVault(places);
  const { command, fresh } = await changeLedger(places, (ledger) => {
    const settings = readDeviceSettings(places);
    const views = projects.map((project) => viewOf(project));
    if (settings.devices.length === 0) Object.assign(ledger, { open: [], progress: [] });
    else for (const view of views) renew(ledger, places, view, settings.starting !== undefined);
    forgetGone(ledger, places);
    if (places.vault !== undefined) keepNotes(places.vault, computerId(places), notesOf(places, settings, ledger));
    return { command: settings.command, fresh: settings.command ? views.flatMap((view) => untold(ledger, view)) : [] };
  });
  if (command) for (const need of fresh) tellPerson(places, command, need);
}

/** A question keeps its one-time value for as long as it is the same question. */
function renew(ledger: Ledger, places: Places, view: ProjectView, mayStart: boolean): void {
  const standing = ledger.open.filter(({ takenAt = Date.now() }) => Date.now() - takenAt < ABANDONED_MS);
  const from = { kind: "request", computer: computerId(places), computerName: computerName() } as const;
  const open = questionsIn(view, mayStart).map(({ round, ...question }) => {
    const request = requestSchema.parse({ ...from, ...question, project: view.name, id: oneTimeValue() });
    const known = standing.find(
      (each) => each.round === round && each.request.project === view.name && each.request.change === request.change,
    );
    if (known && JSON.stringify({ ...known.request, id: request.id }) === JSON.stringify(request)) return known;
    return { request, round, supersedes: known ? [...known.supersedes, known.request.id].slice(-MOST_SUPERSEDED) : [] };
  });
  ledger.open = replaced(ledger.open, ({ request }) => request.project === view.name, open);
  ledger.progress = replaced(
    ledger.progress,
    (each) => each.project === view.name,
    isGated(view) ? progressIn(view) : [],
  );
}

/** The new entries stand where the old ones stood, so that a note changes only when what it says does. */
function replaced<Entry>(entries: Entry[], isOld: (entry: Entry) => boolean, fresh: Entry[]): Entry[] {
  return entries.filter((entry) => !isOld(entry)).toSpliced(Math.max(0, entries.findIndex(isOld)), 0, ...fresh);
}

/** A project can be renamed or unlinked. */
function forgetGone(ledger: Ledger, places: Places): void {
  const names = new Set(allProjects(places).flatMap(({ name, entry }) => (entry ? [name] : [])));
  ledger.open = ledger.open.filter(({ request }) => names.has(request.project));
  ledger.progress = ledger.progress.filter(({ project }) => names.has(project));
  ledger.told = ledger.told.filter(({ project }) => names.has(project));
}

function notesOf(
  places: Places,
  { devices, starting }: DeviceSettings,
  { open, progress, outcomes }: Ledger,
): DeviceNote[] {
  if (devices.length === 0) return [];
  const requests = open.map(({ request }) => request);
  const ids = (list: { id: string }[]): string[] => list.map(({ id }) => id);
  const computer = { id: computerId(places), name: computerName(), devices: ids(devices), requests: ids(requests) };
  const projects = allProjects(places);
  const renamed = projects
    .flatMap(({ name, entry }) => entry?.formerNames?.map((from) => ({ from, to: name })) ?? [])
    .filter(({ from }) => !projects.some(({ name }) => name === from));
  const linked = projects.flatMap(({ name, entry }) => (entry && entry.switched !== "off" ? [name] : []));
  const offer = starting && { ticket: starting.ticket, agents: starting.agents, projects: linked };
  return [...requests, { kind: "computer", ...computer, progress, outcomes, starting: offer, renamed }];
}

/** The needs that the command has not been run for. From here on they count as told. */
function untold(ledger: Ledger, view: ProjectView): Need[] {
  const needs = needsIn(view);
  const fresh = needs.filter(({ key }) => !ledger.told.some((told) => told.key === key));
  const kept = ledger.told.filter(
    ({ project, key }) => project !== view.name || needs.some((need) => need.key === key),
  );
  ledger.told = [...kept, ...fresh.map(({ project, key }) => ({ project, key }))];
  return fresh;
}

function computerName(): string {
  return hostname().replace(/\..*/, "");
}

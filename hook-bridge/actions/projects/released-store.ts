// Release 0.1.0 kept one store for every computer. An updated install that was alone in it keeps it where it is, so that
// a hook of that release which is still running loses nothing. Any other copies out its own share.
import { cpSync, existsSync, mkdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { changeRecordSchema } from "../../protocol/schemas/change-record";
import { eventSchema, type PaceEvent } from "../../protocol/schemas/events";
import { registrySchema, type RegistryEntry } from "../../protocol/schemas/registry";
import { runtime } from "../../runtime/runtime";
import { namesIn, readOrEmpty } from "../../store/files/disk";
import { writeJson, writeText } from "../../store/files/durable";
import { readRotating } from "../../store/files/journal";
import { readDisposable } from "../../store/files/json-file";
import { HOOK_LOG, installsFolder, readInstall } from "../../store/projects/install-id";
import { readLog } from "../../store/projects/log";
import { followInstall, type Places } from "../../store/projects/places";
import { registryPath, rootOf } from "../../store/projects/registry";
import { identityOf } from "../../store/repository/identity";
import { readSession, sessionsFolder } from "../../store/sessions/sessions";
import { movePath } from "../../store/files/move-path";

const CLAIM = ".keeps-top-level";

/** What this computer's own log tells of the store. */
interface History {
  own: PaceEvent[];
  /** The log says nothing of what happened before this time. */
  since: number;
}

/** It costs a look at one folder once the matter is settled, and moves `places` along if the store moves. */
export function settleReleasedStore(places: Places): void {
  const install = places.vault !== undefined && places.store === places.sharedStore && readInstall(places.bridge);
  if (!install) return;
  const installs = installsFolder(places.sharedStore);
  const claim = join(installs, install.id + CLAIM);
  const contested = namesIn(installs).some((name) => name.endsWith(CLAIM) && name !== basename(claim));
  if (!contested && existsSync(claim)) return;

  const history = historyOf(places);
  const foreign = foreignEvents(places, history);
  if (!contested && foreign.length === 0 && existsSync(registryPath(places))) return writeText(claim, "");

  // The folder appears whole, since its being there is what moves the store.
  const draft = join(installs, `.${install.id}.${runtime().pid}.tmp`);
  copyOwnShare(places, { ...places, store: draft }, history, foreign);
  movePath(draft, join(installs, install.id));
  rmSync(claim, { force: true });
  followInstall(places);
}

function historyOf(places: Places): History {
  const own = readLog(places);
  const isWhole = own.length > 0 && !existsSync(join(places.bridge, `${HOOK_LOG}.1`));
  return { own, since: isWhole ? 0 : (own[0]?.at ?? Infinity) };
}

/** A project's log in the store has every computer's events, and the bridge's log only this one's. */
function foreignEvents({ store }: Places, { own, since }: History): PaceEvent[] {
  const times = new Set(own.map(({ at }) => at));
  return namesIn(join(store, "projects"))
    .flatMap((name) => readRotating(join(store, "projects", name, "events.jsonl"), eventSchema))
    .filter(({ at }) => !times.has(at) && (own.length === 0 || at >= since));
}

function copyOwnShare(from: Places, to: Places, history: History, foreign: PaceEvent[]): void {
  mkdirSync(to.store, { recursive: true });
  const registry = readDisposable(readOrEmpty(registryPath(from)), registrySchema)?.projects ?? [];
  const projects = registry.filter(
    (entry) => rootOf(entry) ?? history.own.some(({ project }) => project === entry.name),
  );
  const dropped = new Set<string>();
  for (const entry of projects) {
    const [source, copy] = [join(from.store, "projects", entry.name), join(to.store, "projects", entry.name)];
    if (!existsSync(source)) continue;
    cpSync(source, copy, { recursive: true, filter: (path) => !/^(?:lock|events\.jsonl.*)$/.test(basename(path)) });
    for (const id of dropForeignRecords(join(copy, "changes"), entry, history)) dropped.add(`${entry.name}/${id}`);
  }
  writeJson(registryPath(to), { projects });

  for (const name of namesIn(sessionsFolder(from))) {
    const [id = ""] = name.split(".");
    const { project = "", changes } = readSession(from, id);
    const names = ({ session }: PaceEvent): boolean => session === id;
    const isForeign = foreign.some(names) || dropped.has(`${project}/${changes?.[project]}`);
    if (history.own.some(names) || (!isForeign && projects.some((entry) => entry.name === project))) {
      cpSync(join(sessionsFolder(from), name), join(sessionsFolder(to), name), { recursive: true });
    }
  }
}

/** Removes what is known of the changes that another computer approved, and gives their IDs. */
function dropForeignRecords(folder: string, entry: RegistryEntry, { own, since }: History): string[] {
  const dropped: string[] = [];
  for (const name of namesIn(folder).filter((file) => file.endsWith(".json"))) {
    const receipt = readDisposable(readOrEmpty(join(folder, name)), changeRecordSchema)?.receipt;
    if (!receipt) continue;
    const isOwn =
      receipt.at < since
        ? entry.identity === identityOf(receipt.root)
        : own.some(
            ({ kind, project, change, at }) =>
              kind === "approval" && project === entry.name && change === receipt.change && at >= receipt.at,
          );
    if (isOwn) continue;
    for (const file of [name, `${receipt.change}.touched.jsonl`]) rmSync(join(folder, file), { force: true });
    dropped.push(receipt.change);
  }
  return dropped;
}

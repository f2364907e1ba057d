// Letters that wait for a session, one file each. Whichever hook deletes a letter delivers it, so that takes no lock.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { letterSchema, type Letter } from "../../protocol/schemas/letter";
import { hasSubmitted, type Session } from "../../protocol/schemas/session";
import { runtime } from "../../runtime/runtime";
import { namesIn, readOrEmpty } from "../files/disk";
import { readDisposable, writeDisposable } from "../files/json-file";
import { movePath } from "../files/move-path";
import { readQuote } from "../files/quotes";
import type { Places } from "../projects/places";
import type { Project } from "../projects/project";
import { fileNameOf, allSessions, isGone, sessionsFolder } from "./sessions";
import { sessionOf } from "./transitions";

export interface Post extends Letter {
  /** It goes to the sessions of this change. Without one, it goes to all of the project's. */
  change?: string;
  /** The session in which the person gave the answer. Its own hook tells it, so it is not woken. */
  givenIn?: string;
  /** If no session works on the change, it is kept for the next one in the project. */
  keep?: boolean;
}

/** Whose letters: a session's, and those kept for any session of `project`. */
export interface Addressee {
  session: string;
  project?: string;
}

export type WaitingLetter = Letter & { path: string };

let posted = 0;

export function inboxFolder(places: Places): string {
  return join(sessionsFolder(places), "inbox");
}

export function tellAgent({ places, name }: Project, { change, givenIn, keep, ...letter }: Post): void {
  const isConcerned = (session: Session): boolean =>
    change === undefined ? session.project === name && !isGone(session) : session.changes?.[name] === change;
  const sessions = allSessions(places);
  const { plan } = letter;
  const isTaken = sessions.some(({ session }) => isConcerned(session) && !isGone(session));
  const isAuthor = (session: Session): boolean => plan !== undefined && !isTaken && hasSubmitted(session, name, plan);
  const concerned = sessions.filter(({ session }) => isConcerned(session) || isAuthor(session));
  const addresses = new Set(concerned.map(({ id }) => id));
  const own = givenIn && fileNameOf(givenIn);

  if (change !== undefined && concerned.every(({ session }) => isGone(session))) {
    if (own) {
      sessionOf(places, givenIn).join(name, change);
      addresses.add(own);
    } else if (keep) addresses.add(anyoneIn(name));
  }
  for (const address of addresses) {
    post(places, address, { ...letter, wakes: address === own ? "nobody" : letter.wakes });
  }
}

export function writeLetter(places: Places, session: string, letter: Letter): void {
  post(places, fileNameOf(session), letter);
}

function post(places: Places, address: string, letter: Letter): void {
  const order = `${Date.now()}-${String(posted++).padStart(6, "0")}-${runtime().pid}`;
  writeDisposable(join(inboxFolder(places), `${order}.${address}.json`), letter);
}

/** Whether a letter waits that starts a turn in this session: its own, or one that hands back work which it has done. */
export function wakesSession(places: Places, id: string, { project, awaiting, earlier = [] }: Session): boolean {
  const handedBack = lettersFor(places, { session: id, project }).filter(({ joins = "" }) => earlier.includes(joins));
  const letters = [...lettersFor(places, { session: id }), ...handedBack];
  return letters.some(({ wakes }) => wakes === "idle" || (awaiting && wakes === "waiting"));
}

/** For anyone. Every tool call asks, and nearly always finds nothing. */
export function hasLetters(places: Places): boolean {
  const folder = inboxFolder(places);
  return existsSync(folder) && namesIn(folder).length > 0;
}

/** Oldest first. */
export function lettersFor(places: Places, { session, project }: Addressee): WaitingLetter[] {
  const folder = inboxFolder(places);
  if (!existsSync(folder)) return [];
  const endings = [fileNameOf(session), ...(project ? [anyoneIn(project)] : [])].map((address) => `.${address}.json`);
  return namesIn(folder)
    .filter((name) => endings.some((ending) => name.endsWith(ending)))
    .sort()
    .flatMap((name) => {
      const path = join(folder, name);
      const letter = readDisposable(readOrEmpty(path), letterSchema);
      if (!letter || (letter.until ?? Infinity) <= Date.now()) return [];
      const text = readQuote(places.data, letter.text) ?? "The person has commented on your work. See `pace show`.";
      return [{ ...letter, text, path }];
    });
}

function anyoneIn(project: string): string {
  return `@${project}`;
}

/** Readdresses what is kept for a project that was renamed. */
export function forwardLetters(places: Places, from: string, to: string): void {
  const [folder, ending] = [inboxFolder(places), `.${anyoneIn(from)}.json`];
  for (const name of namesIn(folder).filter((file) => file.endsWith(ending))) {
    movePath(join(folder, name), join(folder, `${name.slice(0, -ending.length)}.${anyoneIn(to)}.json`));
  }
}

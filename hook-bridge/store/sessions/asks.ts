// What sessions ask of the person, one file each. It can hold code, so it is not in the store, which may be synced.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { storedAskSchema, type StoredAsk } from "../../protocol/schemas/ask";
import type { Session } from "../../protocol/schemas/session";
import { namesIn, readOrEmpty } from "../files/disk";
import { readDisposable, writeDisposable } from "../files/json-file";
import type { Places } from "../projects/places";
import { isRunning } from "./processes";
import { fileNameOf } from "./sessions";

/** The key of the question that a turn ended with. */
export const CLOSING_QUESTION = "question";

type AskName = Pick<StoredAsk, "session" | "key">;

export function asksFolder({ data }: Places): string {
  return join(data, "asks");
}

export function readAsk(places: Places, name: AskName): StoredAsk | undefined {
  return readDisposable(readOrEmpty(askPath(places, name)), storedAskSchema);
}

export function writeAsk(places: Places, ask: StoredAsk): void {
  writeDisposable(askPath(places, ask), ask);
}

export function removeAsk(places: Places, name: AskName): void {
  rmSync(askPath(places, name), { force: true });
}

/** Oldest first, whether or not they still stand. */
export function asksOf(places: Places, session: string): StoredAsk[] {
  const folder = asksFolder(places);
  return (existsSync(folder) ? namesIn(folder) : [])
    .filter((name) => name.startsWith(`${fileNameOf(session)}.`))
    .flatMap((name) => readDisposable(readOrEmpty(join(folder, name)), storedAskSchema) ?? [])
    .sort((one, other) => one.at - other.at);
}

export function askId({ key, at }: StoredAsk): string {
  return `${key}-${at}`;
}

/** A question stands until the next turn, and a prompt until its own turn is over. A subagent outlasts its parent's turns. */
export function stands({ asked, reply, turn, subagent, pid }: StoredAsk, session: Session): boolean {
  if (!asked || reply || (pid !== undefined && !isRunning(pid))) return false;
  if (subagent !== undefined && pid !== undefined) return true;
  return (
    turn === session.turnBegan && (asked.kind === "question" || subagent !== undefined || session.state === "working")
  );
}

function askPath(places: Places, { session, key }: AskName): string {
  return join(asksFolder(places), `${fileNameOf(session)}.${key}.json`);
}

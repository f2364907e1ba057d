// Runs the person's own command, so that they can be reached through any service.
import { spawn } from "node:child_process";
import { basename } from "node:path";
import { reviewLink } from "../../protocol/messages/review";
import type { Need } from "../../protocol/views/needs";
import { REASON_WORDS } from "../../protocol/views/reason-words";
import { clip } from "../../protocol/words";
import { runtime } from "../../runtime/runtime";
import { log } from "../../store/projects/log";
import type { Places } from "../../store/projects/places";
import { readSettings } from "../../store/projects/settings";

const LONGEST_TITLE = 300;

/** The model wrote the title, so no text enters the command line. Nothing waits for the command to end. */
export function tellPerson(places: Places, command: string, { reason, project, change = "", title }: Need): void {
  const plain = clip(title.replace(/\p{Cc}+/gu, " "), LONGEST_TITLE);
  const message = `${REASON_WORDS[readSettings(places).language][reason]} · ${project}: ${plain}`;
  const env = {
    ...runtime().env,
    PACE_MESSAGE: message,
    PACE_REASON: reason,
    PACE_PROJECT: project,
    PACE_CHANGE: change,
    PACE_TITLE: plain,
    PACE_LINK: places.vault === undefined ? "" : reviewLink(basename(places.vault), project, change),
  };
  // It starts in the home folder: in the repository, the agent could put a program in its way.
  const options = { env, cwd: places.home, shell: true, detached: true, windowsHide: true };
  const child = spawn(command, { ...options, stdio: ["pipe", "ignore", "ignore"] });
  child.on("error", (error) =>
    log(places, undefined, { kind: "error", message: `Your command did not start: ${error.message}` }),
  );
  // A command that takes only the variables closes the pipe unread.
  child.stdin.on("error", () => undefined).end(`${message}\n`);
  child.unref();
}

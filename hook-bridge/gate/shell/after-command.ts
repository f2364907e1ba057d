// After a shell command, or any call that may have written unseen: records what it wrote.
import { basename, join } from "node:path";
import { sitesAt } from "../../actions/work/catch-up";
import { breachText, compareCheckout, type Occasion, type Recorded } from "../../actions/work/compare";
import { logIgnoredSource } from "../../actions/work/log-ignored";
import { filesIn } from "../../actions/work/writers";
import { isRefusal } from "../../protocol/refusal";
import { isOverQuickLimit, leaveIn } from "../../protocol/rules/leave";
import type { CommandEnd } from "../../protocol/shell/command-end";
import { sizeOfWork } from "../../protocol/work/flags/large-hotfix";
import { pausedUntil } from "../../store/changes/changes";
import { sizeAfter } from "../../store/changes/work-reading";
import { isUnwritable, readOrEmpty } from "../../store/files/disk";
import { log } from "../../store/projects/log";
import type { Places } from "../../store/projects/places";
import type { Site } from "../../store/projects/project";
import {
  closeCall,
  openCall,
  openedAt,
  promptOf,
  readOpenCall,
  type OpenCall,
  type OpenCommand,
} from "../../store/work/calls";
import { knowAsCheckedOut, worktreesMadeSince } from "../../store/work/new-worktrees";
import { appendWorkLog, logPath, readWorkLog } from "../../store/work/work-log";
import type { Call } from "../call";
import { afterReopening } from "../reopening/prompt";
import { restoreStanding } from "../rules/after-command";
import { PASS, tell, withContext, type Verdict } from "../verdict";
import { afterRecording, notRecorded } from "../writes/after-write";

/** `id` is the one that the call was opened under. If its writes cannot be recorded, it stays open until they are. */
export function afterCommand(call: Call, id: string, end: CommandEnd): Promise<Verdict> {
  return afterReopening(call, id, (present) => recordCommand(present, id, end));
}

async function recordCommand(call: Call, id: string, { background, durationMs }: CommandEnd): Promise<Verdict> {
  const { places, id: session } = call;
  const open = session === undefined ? undefined : readOpenCall(places, session, id);
  if (!open?.command) return PASS;
  const { command } = open;
  const sites = command.checkouts.length > 0 ? sitesAt(places, command.checkouts) : [call.active() ?? []].flat();
  let recorded: Recorded[];
  try {
    const prompt = durationMs === undefined ? undefined : promptOf(places, open, durationMs);
    recorded = sites.map((site) => recordIn(call, site, open, prompt));
    const made = madeBy(places, open, sites);
    const checkouts = [...new Set([...command.checkouts, ...made.map(({ checkout }) => checkout)])];
    for (const site of made) {
      knowAsCheckedOut(places, site.checkout);
      recorded.push(recordIn(call, site, { ...open, command: { ...command, checkouts } }, prompt));
    }
    if (background || command.detaches) {
      const lasting: OpenCommand = {
        ...command,
        checkouts,
        lasts: "idle",
        routine: [],
        stashes: {},
        standing: [],
        opaque: true,
      };
      openCall(places, { ...open, command: lasting });
    } else closeCall(places, open);
  } catch (error) {
    if (!isUnwritable(error) && !isRefusal(error)) throw error;
    return notRecorded(error);
  }
  const written = recorded.flatMap((each) => each.written);
  const ruled = (await restoreStanding(sites, command.standing ?? [], written)).join("\n") || undefined;
  const drift = await afterRecording(
    call,
    written,
    recorded.flatMap((each) => each.drift),
  );
  const breaches = recorded.flatMap((each) => each.breaches);
  const advice = "Nothing was reverted. Tell the person, and write no more code until a plan covers it.";
  return withContext(tell(breaches.length > 0 ? `PACE: ${breachText(breaches)} ${advice}` : drift, ruled), ruled);
}

/** The worktrees that a git command has made, and may have gone on to write in. */
function madeBy(places: Places, open: OpenCall, sites: Site[]): Site[] {
  if (!open.command?.routine.includes("restore")) return [];
  const since = openedAt(places, open);
  const made = sites.flatMap(({ checkout }) => worktreesMadeSince(checkout, since));
  return sitesAt(
    places,
    made.filter((folder) => !sites.some(({ checkout }) => checkout === folder)),
  );
}

function recordIn(call: Call, site: Site, open: OpenCall, prompt: Occasion["prompt"]): Recorded {
  const { files = [], logs = [] } = open.command ?? {};
  const { checkout } = site;
  const ran = filesIn(checkout, files);
  // Another comparison may have come upon these files while the call was open, and could not know that it would run.
  const orClosed = logs.flatMap((path) => [path, join(site.project.store, "closed", basename(path))]);
  for (const path of orClosed.filter((each) => readOrEmpty(each).includes(`"call":${JSON.stringify(open.id)}`))) {
    appendWorkLog(path, { checkout, call: open.id, ran });
  }
  const recorded = compareCheckout(site, { session: open.session, running: open, prompt });
  logIgnoredSource(site, open, () => call.gateState(site.project));
  return { ...recorded, breaches: [...recorded.breaches, ...beyondQuickFix(call, site, recorded)] };
}

/** What a program wrote, if that has taken a quick fix over its limit. */
function beyondQuickFix({ places, session, id = "" }: Call, { project }: Site, { written }: Recorded): string[] {
  const files = written.flatMap(({ change, counts, file }) => (change === undefined && counts ? file : []));
  if (files.length === 0 || leaveIn(session, project.name, Date.now())?.kind !== "quick") return [];
  const size = sizeOfWork(sizeAfter(places, readWorkLog(logPath(project, "unplanned", id)), []));
  if (pausedUntil(project) !== undefined || !isOverQuickLimit(size)) return [];
  log(places, project, { kind: "stray", message: breachText(files), session: id, files: files.slice(0, 50) });
  return files;
}

// One round with the devices: take their answers, and publish what needs the person.
import { judgeAnswer } from "../../protocol/devices/judge";
import { ofKind } from "../../protocol/devices/note-text";
import type { DeviceAnswer, AnswerOutcome } from "../../protocol/devices/notes";
import { ANSWER_REFUSALS } from "../../protocol/devices/refusals";
import { isRefusal, messageOf } from "../../protocol/refusal";
import { wayTo } from "../../protocol/views/starting";
import { changeLedger, readLedger } from "../../store/devices/ledger";
import { noteFiles, removeNote } from "../../store/devices/note-files";
import { readDeviceSettings } from "../../store/devices/device-settings";
import { log } from "../../store/projects/log";
import type { Places } from "../../store/projects/places";
import { allProjects, type Project } from "../../store/projects/project";
import { viewOf } from "../reading/view";
import { carryOut } from "./carry-out";
import { computerId, publish, servesVault } from "./publish";

const MOST_OUTCOMES = 50;

export type Outcome = Pick<AnswerOutcome, "result" | "detail" | "sentence">;

/** Resumes a session that has ended, so that it hears an answer. Only Obsidian does that. */
type Resume = (project: Project, session: string) => Promise<unknown>;

/** `projects` are those to publish afresh. No hook fails because this did. */
export async function exchange(places: Places, projects: Project[], resume?: Resume): Promise<void> {
  try {
    if (!servesVault(places)) return;
    await takeAnswers(places, resume);
    if (projects.length > 0) await publish(places, projects);
  } catch (error) {
    const message = `Nothing was exchanged with the paired devices: ${messageOf(error)}`;
    if (message !== lastFailure) log(places, projects[0], { kind: "error", message });
    lastFailure = message;
  }
}

/** A hook that waits tries again every second, and says so once. */
let lastFailure: string | undefined;

/** A file with no whole answer is still arriving, and one for another computer is that computer's to take. Only Obsidian takes a start. */
async function takeAnswers(places: Places, resume: Resume | undefined): Promise<void> {
  if (places.vault === undefined || readDeviceSettings(places).devices.length === 0) return;
  const computer = computerId(places);
  for (const file of noteFiles(places.vault, "answer")) {
    const answers = ofKind(file.notes, "answer").filter(({ verdict }) => verdict !== "start");
    const open = answers.length > 0 ? readLedger(places).open : [];
    const own = answers.filter(
      (answer) => answer.computer === computer || open.some(({ request }) => request.id === answer.request),
    );
    const done: boolean[] = [];
    for (const answer of own) done.push(await take(places, answer, resume));
    if (done.length > 0 && done.every(Boolean)) removeNote(file);
  }
}

/** False while another process is carrying out an answer to the same request, or it takes a resuming that this one cannot do. */
async function take(places: Places, answer: DeviceAnswer, resume: Resume | undefined): Promise<boolean> {
  const asked = readLedger(places).open.find(({ request }) => request.id === answer.request)?.request;
  const project = allProjects(places).find(({ name }) => name === (asked ?? answer).project);
  const projects = project ? [project] : [];
  // The answer is judged against the project as it is, not as it was last published.
  await publish(places, projects);
  const judged = await judgeAnswer(answer, readDeviceSettings(places).devices, readLedger(places).open);

  let outcome: Outcome = { result: judged.result };
  if (judged.result === "received" && project) {
    const resumes = answer.verdict === "answer" && wayTo(viewOf(project), { session: answer.change }).kind === "resume";
    if (resumes && !resume) return false;
    if (!(await claim(places, answer.request))) return false;
    try {
      await carryOut(project, judged.request, answer, judged.device.name);
      if (resumes) await resume?.(project, answer.change);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      outcome = { result: "failed", detail: error.message, sentence: error.sentence };
    }
  }
  const isSpent = judged.result === "received";
  await noteOutcome(places, { answer, project, device: judged.device?.name, isSpent }, outcome);
  return true;
}

/** Tells the device, and the log, what has become of an answer. One that `isSpent` closes its request. */
export async function noteOutcome(
  places: Places,
  about: { answer: DeviceAnswer; project: Project | undefined; device: string | undefined; isSpent?: boolean },
  outcome: Outcome,
): Promise<void> {
  const { answer, project, device } = about;
  await changeLedger(places, (ledger) => {
    if (about.isSpent) ledger.open = ledger.open.filter(({ request }) => request.id !== answer.request);
    const earlier = ledger.outcomes.find((each) => each.answer === answer.id);
    // A second copy of an answer does not take back that the first one counted.
    if (earlier?.result === "received") return;
    const others = ledger.outcomes.filter((each) => each !== earlier);
    ledger.outcomes = [...others, { answer: answer.id, at: Date.now(), ...outcome }].slice(-MOST_OUTCOMES);
  });
  if (outcome.result !== "received") {
    const from = device === undefined ? "" : ` from ${device}`;
    const why = [ANSWER_REFUSALS[outcome.result].en, outcome.detail].filter(Boolean).join(" ");
    log(places, project, { kind: "answer", message: `An answer${from} was refused. ${why}` });
  }
  await publish(places, project ? [project] : []);
}

/** The one-time value is spent before anything is done with it, so a crash cannot let it count twice. */
function claim(places: Places, id: string): Promise<boolean> {
  return changeLedger(places, ({ open }) => {
    const free = open.find(({ request, takenAt }) => request.id === id && takenAt === undefined);
    if (free) free.takenAt = Date.now();
    return free !== undefined;
  });
}

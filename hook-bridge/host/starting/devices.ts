// What a paired device asks to have started. The hooks take a device's other answers, but leave these to Obsidian.
import { noteOutcome, type Outcome } from "../../actions/devices/exchange";
import { computerId, publish, servesVault } from "../../actions/devices/publish";
import type { DeviceSettings } from "../../protocol/devices/device-settings";
import { judgeSignature } from "../../protocol/devices/judge";
import { ofKind } from "../../protocol/devices/note-text";
import type { DeviceAnswer } from "../../protocol/devices/notes";
import { oneTimeValue } from "../../protocol/devices/signing";
import { DAY_MS } from "../../protocol/dates";
import { refusal, statementOf } from "../../protocol/refusal";
import { DEVICE_MAY_NOT_START, START_EXPIRED } from "../../protocol/refusals/starting";
import { changeDeviceSettings, readDeviceSettings } from "../../store/devices/device-settings";
import { noteFiles, removeNote } from "../../store/devices/note-files";
import type { Places } from "../../store/projects/places";
import { allProjects } from "../../store/projects/project";
import { changeStarting } from "../../store/sessions/starting";
import { findProject } from "../find-project";
import { startableAgents } from "./clients";
import { carryOn, startRequest } from "./work";

export async function letDevicesStart(places: Places, on: boolean): Promise<void> {
  const agents = (await startableAgents(places, [])).map(({ id, name }) => ({ id, name }));
  if (on) {
    await changeStarting(places, (starting) => {
      starting.agreed = [...new Set([...starting.agreed, ...agents.map(({ id }) => id)])];
    });
  }
  const starting = on ? { ticket: oneTimeValue(), agents, spent: [] } : undefined;
  await changeDeviceSettings(places, (settings) => ({ ...settings, starting }));
  if (servesVault(places)) await publish(places, allProjects(places));
}

export async function takeStarts(places: Places): Promise<void> {
  if (places.vault === undefined || !servesVault(places) || readDeviceSettings(places).devices.length === 0) return;
  const isOwn = ({ verdict, computer }: DeviceAnswer): boolean =>
    verdict === "start" && computer === computerId(places);
  for (const file of noteFiles(places.vault, "answer")) {
    const starts = ofKind(file.notes, "answer").filter(isOwn);
    for (const start of starts) await take(places, start);
    if (starts.length > 0) removeNote(file);
  }
}

async function take(places: Places, answer: DeviceAnswer): Promise<void> {
  const judged = await judgeSignature(answer, readDeviceSettings(places).devices);
  const outcome = judged.result === "signed" ? await carryOut(places, answer) : { result: judged.result };
  const project = allProjects(places).find(({ name }) => name === answer.project);
  await noteOutcome(places, { answer, project, device: judged.device?.name }, outcome);
}

async function carryOut(places: Places, answer: DeviceAnswer): Promise<Outcome> {
  const { change, reason: words = "", start } = answer;
  if (!start) return { result: "misdirected" };
  try {
    if (!(await spend(places, answer.id, start))) return { result: "settled" };
    const project = findProject(places, answer.project);
    if (change === "") await startRequest(project, { words, agent: start.agent, inWorktree: start.inWorktree });
    else await carryOn(project, { change }, start.agent);
    return { result: "received" };
  } catch (error) {
    const { message: detail, sentence } = statementOf(error);
    return { result: "failed", detail, sentence };
  }
}

/** False if it has counted before. It is spent before anything starts, so a crash cannot let it count twice. */
async function spend(places: Places, id: string, { ticket, at }: NonNullable<DeviceAnswer["start"]>): Promise<boolean> {
  let isNew = false;
  await changeDeviceSettings(places, (settings): DeviceSettings => {
    const { starting } = settings;
    if (starting?.ticket !== ticket) throw refusal(DEVICE_MAY_NOT_START);
    // One from a clock that is ahead is spent too, or it would count once its time had come.
    const spent = starting.spent.filter((each) => Date.now() - each.at < 2 * DAY_MS);
    isNew = !spent.some((each) => each.id === id);
    return { ...settings, starting: { ...starting, spent: isNew ? [...spent, { id, at }] : spent } };
  });
  if (Math.abs(Date.now() - at) > DAY_MS) throw refusal(START_EXPIRED);
  return isNew;
}

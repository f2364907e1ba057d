// What the person types after /pace. An adapter calls this only for text that the model cannot have sent.
import { statusOf } from "../../actions/reading/status";
import { isRefusal } from "../../protocol/refusal";
import { isUnwritable } from "../../store/files/disk";
import { refreshed } from "../../store/projects/project";
import type { Call } from "../call";
import { syncDevices } from "../devices/sync";
import { EnglishRefusal } from "../english-refusal";
import { switchOffAdvice } from "../failure";
import { takeNews } from "../turns/news";
import { deny, tell, type Verdict } from "../verdict";
import { TYPED_COMMANDS } from "./commands";

export async function typedCommand(call: Call, line: string): Promise<Verdict> {
  const [, typed = "", text = ""] = /^(\S*)\s*(.*)$/s.exec(line.trim()) ?? [];
  try {
    return await runTyped(call, typed.toLowerCase() || "status", text);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return deny(`PACE: ${error.message}${isStoreAtFault(call, error) ? ` ${switchOffAdvice(call)}` : ""}`);
  }
}

async function runTyped(call: Call, name: string, text: string): Promise<Verdict> {
  const command = TYPED_COMMANDS.get(name);
  if (!command) throw new EnglishRefusal(usage());
  const site = call.here()?.site;
  if (!site) throw new EnglishRefusal("This folder belongs to no project.");
  if (!command.readOnly && !call.caller.attended) {
    throw new EnglishRefusal(
      `/pace ${name} needs a person, and this session has none. Use Obsidian, or an interactive session.`,
    );
  }
  if (!command.readOnly && !command.worksWhenOff && !call.active()) {
    throw new EnglishRefusal("PACE is off here. /pace enable switches it on.");
  }

  const result = await command.run(call, site, text);
  await syncDevices(call);
  if (typeof result !== "string") return result;
  const done = `PACE: ${result}`;
  return tell(`${done} ${takeNews(call.afresh()) ?? statusOf(refreshed(site), call.id).next}`, done);
}

function isStoreAtFault(call: Call, error: Error): boolean {
  try {
    call.here();
    return isUnwritable(error);
  } catch (unread) {
    if (isRefusal(unread)) return true;
    throw unread;
  }
}

function usage(): string {
  const forms = [...TYPED_COMMANDS].map(([name, { operands }]) => (operands ? `${name} ${operands}` : name));
  return `Use /pace ${forms.join(", ")}.`;
}

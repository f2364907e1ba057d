// The permission prompt tells no hook its answer. A call that waited at it and then wrote has had a yes.
import { statsOf } from "../../store/files/disk";
import { keepPrompt, takePrompt } from "../../store/work/reopen-prompts";
import type { Call } from "../call";
import { withContext, type Verdict } from "../verdict";

/** Before the prompt. `paths` are those that the call names. */
export function awaitAnswer({ places }: Call, id: string, { reopens }: Verdict, paths: string[]): void {
  if (!reopens) return;
  keepPrompt(places, id, { ...reopens, stamps: Object.fromEntries(paths.map((path) => [path, stampAt(path)])) });
}

/** After a call. If it has reopened a change, `record` then finds its writes to be that change's. */
export async function afterReopening(
  call: Call,
  id: string,
  record: (call: Call) => Promise<Verdict>,
): Promise<Verdict> {
  const prompt = call.id === undefined ? undefined : takePrompt(call.places, call.id, id);
  const hasWritten = prompt && Object.entries(prompt.stamps).some(([path, stamp]) => stampAt(path) !== stamp);
  const reopened = hasWritten ? await (await import("./allowed")).reopenAfter(call, id, prompt) : undefined;
  if (!reopened) return record(call);
  const recorded = await record(call.afresh());
  return withContext(
    { ...reopened, message: [reopened.message, recorded.message].filter(Boolean).join("\n") },
    recorded.context,
  );
}

function stampAt(path: string): string {
  const stats = statsOf(path);
  return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : "";
}

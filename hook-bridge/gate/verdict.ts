import type { ReopenPrompt } from "../protocol/schemas/reopening";
import type { Project } from "../store/projects/project";
import type { GatedAgent } from "./agent";

/** The gate's answer to any call. An adapter puts it in its agent's terms. */
export interface Verdict {
  /** `pass` leaves the call to the agent's own rules, and `allow` skips its permission prompt. */
  decision: "pass" | "allow" | "ask" | "deny";
  /** Why the call is denied, or what the person is asked. */
  reason?: string;
  /** For the model. */
  context?: string;
  /** For the person. */
  message?: string;
  /** Runs in place of the shell command that was judged. */
  command?: string;
  /** With an `ask`: a yes reopens this change. */
  reopens?: ReopenPrompt;
  /** Whose log a denial goes into. */
  about?: { project: Project; change?: string };
}

export const PASS: Verdict = { decision: "pass" };

export function tell(context: string | undefined, message?: string): Verdict {
  return { decision: "pass", context, message };
}

export function withContext(verdict: Verdict, more: string | undefined): Verdict {
  return { ...verdict, context: [verdict.context, more].filter(Boolean).join("\n") };
}

export function deny(reason: string, message?: string): Verdict {
  return { decision: "deny", reason, message };
}

/** An agent that cannot ask is denied, and told to hand the command over. */
export function askPerson({ can }: GatedAgent, question: string): Verdict {
  if (can.ask) return { decision: "ask", reason: question };
  return deny(`PACE: ${question}\nThe person cannot be asked from here. If they want it, they can run it themselves.`);
}

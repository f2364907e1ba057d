// What is said about starting an agent. The Chinese is in plugin/chinese/starting.ts.

type Named = { agent: string };
type WithProgram = Named & { program: string };

export const UNASKED_BY_RULES = {
  code: "unasked-by-rules",
  en: ({ agent }: Named) =>
    `${agent} edits files without asking, and runs \`pace\`, the approved checks and the commands that it or your own settings allow. It asks for the rest under Needs you.`,
} as const;

export const UNASKED_IN_SANDBOX = {
  code: "unasked-in-sandbox",
  en: ({ agent }: Named) =>
    `${agent} edits files and runs any command without asking, inside its sandbox, which can write the checkout and temporary folders.`,
} as const;

export const START_NOT_AGREED = {
  code: "start-not-agreed",
  en: ({ agent }: Named) => `You have not agreed yet, on this computer, that Obsidian starts ${agent}.`,
} as const;

export const NOT_GATED_HERE = {
  code: "not-gated-here",
  en: ({ project }: { project: string }) =>
    `No agent is started in ${project} while its gate is off, paused or not linked to a repository here.`,
} as const;

export const AGENT_NOT_GATED = {
  code: "agent-not-gated",
  en: ({ agent }: Named) =>
    `${agent} is not started, because it would not run the gate. Repair the bridge in PACE Control's settings.`,
} as const;

export const NO_CLIENT = {
  code: "no-client",
  en: ({ agent, program }: WithProgram) =>
    `${agent} was not found: your shell has no \`${program}\` on its PATH. Install it, or add its folder to PATH, and restart Obsidian.`,
} as const;

export const NOT_SIGNED_IN = {
  code: "not-signed-in",
  en: ({ agent }: Named) => `${agent} is not signed in. Start it once in a terminal and sign in, then try again.`,
} as const;

export const FOLDER_UNTRUSTED = {
  code: "folder-untrusted",
  en: ({ agent, program, folder }: WithProgram & { folder: string }) =>
    `${agent} does not trust ${folder} yet. Run \`${program}\` there once in a terminal and accept its question, then try again.`,
} as const;

export const RATE_LIMITED = {
  code: "rate-limited",
  en: ({ agent }: Named) => `${agent} has reached a rate limit of your plan. Continue when the limit has reset.`,
} as const;

export const OUT_OF_CREDIT = {
  code: "out-of-credit",
  en: ({ agent }: Named) => `${agent} was refused for want of credit. Check your account's billing, then continue.`,
} as const;

export const TURN_FAILED = {
  code: "turn-failed",
  en: ({ agent, why }: Named & { why: string }) =>
    `${agent} could not reach its model (${why}). Continue to try again.`,
} as const;

export const CLIENT_FAILED = {
  code: "client-failed",
  en: ({ agent, why }: Named & { why: string }) =>
    `${agent} did not do as it was asked (${why}). Check that it is up to date, and that it runs in a terminal.`,
} as const;

export const HOOKS_SILENT = {
  code: "hooks-silent",
  en: ({ agent }: Named) =>
    `${agent} ran none of PACE's hooks, so the session was stopped. Start it once in a terminal there, and see what it asks.`,
} as const;

export const SESSION_HELD = {
  code: "session-held",
  en: ({ agent }: Named) =>
    `That ${agent} session is open elsewhere, and cannot be reached from here. Tell it to continue there, or quit it first.`,
} as const;

export const NO_SESSION_TO_STOP = {
  code: "no-session-to-stop",
  en: () => "That session is not running in the background.",
} as const;

export const NOTHING_TO_CONTINUE = {
  code: "nothing-to-continue",
  en: ({ id }: { id: string }) => `${id} has no work for an agent at present: it is over, or it waits.`,
} as const;

export const ALREADY_STARTING = {
  code: "already-starting",
  en: ({ id }: { id: string }) => `A session is being started for ${id} already.`,
} as const;

export const TOO_MANY_RUNNING = {
  code: "too-many-running",
  en: ({ most }: { most: number }) =>
    `The most sessions that may work at once (${most}) are working. Wait for one, stop one, or raise the number in PACE Control's settings.`,
} as const;

export const EMPTY_REQUEST = {
  code: "empty-request",
  en: () => "Say what the agent is to plan.",
} as const;

export const DEVICE_MAY_NOT_START = {
  code: "device-may-not-start",
  en: () =>
    "Starting from a device is off, or was switched off since. Switch it on in PACE Control's settings at the computer.",
} as const;

export const START_EXPIRED = {
  code: "start-expired",
  en: () => "It reached the computer more than a day after it was written, or a clock is wrong. Send it again.",
} as const;

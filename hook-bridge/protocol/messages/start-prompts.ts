// What a session that Obsidian starts is told. Fixed words come first, so that a client takes nothing for a command.

export const GO_ON = "PACE: The person asks you, from Obsidian, to go on.";

export const HANDED_OVER = "The person asks you to go on.";

export function requestPrompt(words: string): string {
  return `PACE: The person asks for the following, from Obsidian. Submit a plan for it with \`pace new\`, and end your turn: they answer there.\n\n${words}`;
}

export function changePrompt(id: string): string {
  return `PACE: The person asks you, from Obsidian, to go on with ${id}.`;
}

/** The change that a prompt hands to its session. Any session may join a change, so this grants nothing. */
export function changeIn(prompt: string): string | undefined {
  const id = /^PACE: .* with (\S+)\.$/.exec(prompt.trim())?.[1];
  return id !== undefined && prompt.trim() === changePrompt(id) ? id : undefined;
}

const ROLES = ["gate", "shell", "wait"] as const;

export function isRole(word: string): boolean {
  return ROLES.some((role) => role === word);
}

/** One line of an adapter's table of hooks. */
export interface WantedHook {
  event: string;
  tools?: string[];
  /** The argument that tells the entry what it was registered for, even if the payload cannot be read. */
  role?: (typeof ROLES)[number];
  options?: object;
}

/** For the hooks that wait for a person. */
export const DAY_SECONDS = 86_400;

export const MCP_TOOLS = "mcp__.*";

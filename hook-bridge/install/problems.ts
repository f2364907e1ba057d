// The problems that an install and the health probe can both meet.
import { stated } from "../protocol/refusal";
import * as PROBLEMS from "../protocol/refusals/problems";
import type { Problem } from "../protocol/views/setup";
import { missingVault, vaultOverride, type Places } from "../store/projects/places";

export const REPAIR = "Repair the bridge in Obsidian's settings, or run `pace install`.";

export function nodeMissing(node?: string): Problem {
  const kind = "node-missing";
  if (!node) {
    return {
      kind,
      path: "node",
      ...stated(PROBLEMS.NODE_NOT_FOUND),
      cure: "Install it from nodejs.org, and try again.",
    };
  }
  const cure = `If there is no other, install it from nodejs.org. ${REPAIR}`;
  return { kind, path: node, ...stated(PROBLEMS.NODE_DOES_NOT_RUN, { node }), cure };
}

export function vaultMissing(path: string): Problem {
  return { kind: "vault-missing", path, ...missingVault(path) };
}

export function vaultDiffers(installed: string, vault: string): Problem {
  const cure = "To switch, run `pace install --vault DIR --force`; plans and approvals stay where they are.";
  return { kind: "vault-differs", path: installed, ...stated(PROBLEMS.VAULT_DIFFERS, { installed, vault }), cure };
}

export function bridgeNewer(path: string, installed: string, offered: string): Problem {
  const cure = "Or go back with `pace install --force`.";
  return { kind: "bridge-newer", path, ...stated(PROBLEMS.BRIDGE_NEWER, { path, installed, offered }), cure };
}

export function vaultOverridden(places: Places): Problem[] {
  const override = vaultOverride(places);
  return places.vault && override ? [{ kind: "vault-overridden", path: places.vault, ...override }] : [];
}

export function hooksMissing(path: string, hasGate: boolean): Problem {
  const sentence = hasGate ? PROBLEMS.HOOKS_MISSING : PROBLEMS.GATE_NOT_REGISTERED;
  return { kind: "hooks-missing", path, ...stated(sentence, { path }), cure: REPAIR };
}

import type { ArtifactName } from "../plan/change";
import type { Write } from "../write";

/** What a path is to us. It is judged by real, installed locations, never by a name that looks alike. */
export type Target =
  | { kind: "ours"; what: string }
  /** `weakening` says how an edit would weaken the gate, in words that follow "This edit". */
  | { kind: "settings"; weakening: (before: string, after: string) => string | undefined }
  | { kind: "artifact"; name: ArtifactName }
  /** An artifact's name in the repository's root, while the project's artifacts are at `proper`. */
  | { kind: "misplaced"; proper: string }
  | { kind: "other" };

export interface Attempt {
  write: Write;
  target: Target;
  /** Undefined if the file does not exist. */
  before: string | undefined;
  /** Undefined if it cannot be known. */
  after: string | undefined;
}

import type { Control } from "../../control";
import type { Subject } from "../outbox";

/** What each of a device's screens is given. */
export interface Screen {
  control: Control;
  /** Leads to what is open for a change, or without one to the first screen. */
  go: (subject?: Subject) => void;
}

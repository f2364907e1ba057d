// The handlers that run seldom, as one bundle that the gate never loads.
export { configChange } from "./config-change";
export { dialogOpened, planAccepted } from "./plan-dialog";
export { preCompact } from "./pre-compact";
export { afterRecordEdit } from "./record-edit";
export { sessionEnd, stopFailure } from "./session-end";
export { slashCommand } from "./slash-command";
export { todos } from "./todos";

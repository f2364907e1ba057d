// Why something waits for the person.
import type { Reason } from "../../hook-bridge/protocol/views/needs";
import { REASON_WORDS } from "../../hook-bridge/protocol/views/reason-words";
import { LANGUAGE } from "../language";

export const REASON_ICONS: Record<Reason, string> = {
  permission: "shield-question",
  question: "message-circle-question",
  reopen: "archive-restore",
  dialog: "message-square-more",
  stale: "file-diff",
  revised: "file-diff",
  unchanged: "repeat",
  approve: "clipboard-list",
  "sign-off": "badge-check",
  blocked: "octagon-alert",
  failed: "circle-x",
  "gave-up": "circle-pause",
  unrevised: "circle-pause",
  interrupted: "circle-alert",
  flagged: "flag",
  unclosed: "archive",
  confirm: "list-checks",
};

export const REASON_NAMES = REASON_WORDS[LANGUAGE];

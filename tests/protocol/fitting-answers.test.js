import { expect, it } from "vitest";
import { fittingAnswers } from "../../hook-bridge/protocol/rules/fitting-answers";

const live = (stage, phase, more = {}) => ({
  state: { stage, phase, evidence: "unrun", signOffDue: false, record: {}, change: { tasks: [] }, ...more },
});
const TAKING_BACK = ["revoke", "abandon"];

it.each([
  ["a plan dialog", {}, ["approve", "request-changes"]],
  ["a stale plan", live("stale", "stale"), ["approve", "request-changes", "reject"]],
  [
    "a blocked task",
    live("on-hold", "on-hold", { change: { tasks: [{ status: "!" }] } }),
    ["unblock", "send-back", ...TAKING_BACK],
  ],
  ["checks that have not run", live("tasks-done", "verifying"), ["send-back", ...TAKING_BACK]],
  ["failed checks", live("tasks-done", "verifying", { evidence: "failed" }), ["send-back", "waive", ...TAKING_BACK]],
  [
    "a sign-off that is due",
    live("tasks-done", "verifying", { signOffDue: true }),
    ["sign-off", "send-back", ...TAKING_BACK],
  ],
  ["verified work", live("tasks-done", "verified"), ["close-change", "send-back", ...TAKING_BACK]],
  ["a close that was cut short", live("pending", "pending", { record: { closing: {} } }), ["close-change"]],
  ["a rejected plan", { closed: { outcome: "abandoned", record: {}, work: { flags: [] } } }, []],
])("%s takes the answers that fit it", (_, subject, answers) => {
  expect(fittingAnswers(subject)).toEqual(answers);
});

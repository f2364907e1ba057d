// Refusals of a reply to what a session has asked. The Chinese is in plugin/chinese/asks.ts.

export const ASK_IS_OVER = {
  code: "ask-is-over",
  en: () => "The agent no longer waits for this. It was answered elsewhere, or the session has moved on.",
} as const;

export const ASK_NEEDS_ANSWERS = {
  code: "ask-needs-answers",
  en: () => "Give an answer to each question.",
} as const;

import type * as english from "../../hook-bridge/protocol/refusals/asks";
import type { Translation } from "../../hook-bridge/protocol/refusals/catalog";

export const ASKS: Translation<typeof english> = {
  "ask-is-over": () => "代理已不再等待此答复：它已在别处得到答复，或会话已继续进行。",
  "ask-needs-answers": () => "请回答每个问题。",
};

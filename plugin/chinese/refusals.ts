// Every refusal in Chinese. A code that has no sentence here is a type error.
import { describeFault } from "../../hook-bridge/protocol/plan/change";
import type { Stated } from "../../hook-bridge/protocol/refusal";
import type { Catalog, RefusalCode, Translation } from "../../hook-bridge/protocol/refusals/catalog";
import { ASKS } from "./asks";
import { CHANGES } from "./changes";
import { FAULTS } from "./faults";
import { FILES } from "./files";
import { HOST } from "./host";
import { NOTES } from "./notes";
import { PLANS } from "./plans";
import { PROBLEMS } from "./problems";
import { PROJECTS } from "./projects";
import { SETUP } from "./setup";
import { STARTING } from "./starting";
import { WORK } from "./work";

export const CHINESE_REFUSALS: Translation<Catalog> = {
  ...ASKS,
  ...CHANGES,
  ...FAULTS,
  ...FILES,
  ...HOST,
  ...NOTES,
  ...PLANS,
  ...PROBLEMS,
  ...PROJECTS,
  ...SETUP,
  ...STARTING,
  ...WORK,
  // These hold other sentences.
  "install-problems": ({ problems }) => problems.map(inChinese).join("\n"),
  "blocking-fault": ({ fault }) => describeFault({ ...fault, message: inChinese(fault) }),
  "damaged-json": ({ path, field, cure }) =>
    `${path} ${field ? `中“${field}”的值有误` : "不是有效的 JSON 对象"}。${inChinese(cure)}`,
};

/** A sentence that was synced from another release may have a code or values that this one lacks. Then the English stands. */
export function inChinese({ message, sentence }: Stated): string {
  if (!sentence || !Object.hasOwn(CHINESE_REFUSALS, sentence.code)) return message;
  const translate = CHINESE_REFUSALS[sentence.code as RefusalCode] as (values: object) => string;
  try {
    return translate(sentence.values);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    return message;
  }
}

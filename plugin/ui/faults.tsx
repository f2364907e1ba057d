import type { ComponentChildren, VNode } from "preact";
import { baseName } from "../../hook-bridge/protocol/paths";
import { describeFault, type Fault } from "../../hook-bridge/protocol/plan/change";
import { faultInChinese } from "../chinese/refusals";
import { LANGUAGE } from "../language";
import { Banner } from "./components";

/** In Obsidian's language. */
export function faultWords(fault: Fault): string {
  return LANGUAGE === "zh" ? faultInChinese(fault) : fault.message;
}

export function FaultBanner({ fault, children }: { fault: Fault; children?: ComponentChildren }): VNode {
  const text = describeFault({ ...fault, file: baseName(fault.file), message: faultWords(fault) });
  return (
    <Banner tone={fault.blocking ? "error" : "warning"} text={text}>
      {children}
    </Banner>
  );
}

import type { ComponentChildren, VNode } from "preact";
import { baseName } from "../../hook-bridge/protocol/paths";
import { describeFault, type Fault } from "../../hook-bridge/protocol/plan/change";
import { errorWords } from "../error-words";
import { Banner } from "./components";

export function FaultBanner({ fault, children }: { fault: Fault; children?: ComponentChildren }): VNode {
  const text = describeFault({ ...fault, file: baseName(fault.file), message: errorWords(fault) });
  return (
    <Banner tone={fault.blocking ? "error" : "warning"} text={text}>
      {children}
    </Banner>
  );
}

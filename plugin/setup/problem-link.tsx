import type { VNode } from "preact";
import type { Problem } from "../../hook-bridge/protocol/views/setup";
import type { Control } from "../control";
import { Button } from "../ui/components";
import { isInAFile } from "./problems";
import { TEXT } from "./strings";

/** A button that opens the file, or a link to Node. Nothing for a problem that has neither. */
export function ProblemLink({ control, problem }: { control: Control; problem: Problem }): VNode | null {
  if (problem.kind === "node-missing") return <a href="https://nodejs.org/">{TEXT.getNode}</a>;
  if (!isInAFile(problem)) return null;
  return <Button onClick={async () => (await control.host()).openFile(problem.path)}>{TEXT.openFile}</Button>;
}

// The commands that file a change.
import { closeChange, type Closed } from "../actions/close";
import { whatFollows } from "../actions/reading/what-follows";
import { listOf } from "../protocol/words";
import { UsageError, workingSite, type Command } from "./command";

export const SUMMARY_FLAG = { value: "TEXT", help: "What was done, for the walkthrough" };

export const closeCommand: Command = {
  operands: "[ID]",
  mostOperands: 1,
  summary: "File a verified change: archive it and write its walkthrough entry",
  flags: { summary: SUMMARY_FLAG },
  async run(run) {
    const request = { id: run.operands[0], session: run.session, summary: run.value("summary") };
    const site = workingSite(run);
    const closed = await closeChange(site.project, request);
    const late =
      !closed.filed && request.summary
        ? " This summary was not recorded; add it to walkthrough.md if it is missing."
        : "";
    run.print([closedText("Closed", closed) + late, ...whatFollows(site, closed.id, run.session)].join("\n"));
  },
};

export const abandonCommand: Command = {
  operands: "[ID]",
  mostOperands: 1,
  summary: "Give a change up, and file it with its open tasks skipped",
  flags: { reason: { value: "TEXT", help: "Why; required" } },
  async run(run) {
    const abandoned = run.value("reason")?.trim();
    if (!abandoned) throw new UsageError("abandon needs --reason.");
    const request = { id: run.operands[0], session: run.session, abandoned, byAgent: true };
    const site = workingSite(run);
    const closed = await closeChange(site.project, request);
    run.print([closedText("Abandoned", closed), ...whatFollows(site, closed.id, run.session)].join("\n"));
  },
};

function closedText(verb: string, { id, filed, findings }: Closed): string {
  if (!filed) return `${id} is already filed.`;
  const open = findings.length > 0 ? ` Settle its open findings in findings.md: ${listOf(findings)}.` : "";
  return `${verb} ${id}; the record is in walkthrough.md.${open}`;
}

// Typed commands that only print.
import { closedLines } from "../../actions/reading/branch-changes";
import { showChange } from "../../actions/reading/show";
import { statusOf, statusText } from "../../actions/reading/status";
import { awaitsApproval } from "../../protocol/rules/phase";
import { ifWritable } from "../../store/files/disk";
import { tell } from "../verdict";
import { shownKey } from "./shown-plans";
import { printForPerson, type TypedCommand } from "./typed-command";

export const showTyped: TypedCommand = {
  operands: "[ID]",
  readOnly: true,
  run(call, { project }, id) {
    const text = showChange(project, id || undefined, call.id);
    const plans = call.caller.attended ? call.gateState(project).changes.filter(awaitsApproval) : [];
    const { change } = plans.find((state) => text.startsWith(`# ${state.change.id} `)) ?? {};
    if (change) ifWritable(() => call.transitions.hint(shownKey(change.id, change)));
    return printForPerson(text);
  },
};

export const statusTyped: TypedCommand = {
  readOnly: true,
  run(call, site) {
    const status = statusText(statusOf(site, call.id), closedLines(site));
    return tell(status, status);
  },
};

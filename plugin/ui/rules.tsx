// The dialogs in which a person sets a project's rules.
import type { ProjectView } from "../../hook-bridge/protocol/views/project";
import type { Control } from "../control";
import { typedLines } from "../typed-lines";
import { Markdown } from "./components";
import { ask } from "./prompts";
import { RULES_TEXT as TEXT } from "./rules-strings";

export async function editRules(control: Control, { name }: ProjectView): Promise<void> {
  const shown = await (await control.host()).readRules(name);
  ask(control, {
    title: `${TEXT.edit}: ${name}`,
    // What was left unsent is not put over rules that have changed since.
    subject: JSON.stringify(shown),
    text: TEXT.about,
    fields: {
      never: { label: TEXT.never, hint: TEXT.neverHint, value: shown.never, rows: 7, optional: true },
      verify: { label: TEXT.checks, hint: TEXT.checksHint, value: shown.verify, rows: 4, optional: true },
    },
    action: TEXT.save,
    submit: (typed) => control.act(name, (host) => host.saveRules(name, shown, typed)),
  });
}

/** The correction's title becomes the reason that a denial quotes. */
export function makeRule(control: Control, name: string, { title, detail }: ProjectView["corrections"][number]): void {
  ask(control, {
    title: `${TEXT.fromCorrection}: ${name}`,
    subject: title,
    text: title,
    show: <Markdown text={detail} />,
    fields: { rule: { label: TEXT.never, hint: TEXT.neverHint, rows: 2 } },
    action: TEXT.add,
    submit: ({ rule }) =>
      control.act(name, async (host) => {
        const shown = await host.readRules(name);
        const lines = typedLines(rule).map((line) => (/(?:^|\s)#/.test(line) ? line : `${line}  # ${title}`));
        await host.saveRules(name, shown, { ...shown, never: [shown.never, ...lines].join("\n").trim() });
      }),
  });
}

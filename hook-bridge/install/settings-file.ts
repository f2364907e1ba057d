import { parse, type ParseError } from "jsonc-parser";
import { agentNamed } from "../agents/all";
import { misshapenPath, readClientSettings, type ClientSettings } from "../agents/hook-settings";
import { lineOf } from "../protocol/json-splice";
import { stated, statementOf } from "../protocol/refusal";
import { SETTINGS_MISSHAPEN, SETTINGS_NOT_JSON } from "../protocol/refusals/problems";
import type { Problem } from "../protocol/views/setup";
import { readText } from "../store/files/disk";
import type { Layout } from "./layout";

export interface SettingsFile {
  /** Undefined if there is no such file, or if it cannot be read. */
  text?: string;
  settings?: ClientSettings;
  problem?: Problem;
}

export function readSettingsFile({ settings: path, agent }: Layout): SettingsFile {
  let text: string | undefined;
  try {
    text = readText(path);
  } catch (error) {
    return { problem: { kind: "settings-unreadable", path, ...statementOf(error) } };
  }
  const settings = readClientSettings(text ?? "");
  if (settings) return { text, settings };
  return { text, problem: problemIn(path, text ?? "", agentNamed(agent).name) };
}

function problemIn(path: string, text: string, agent: string): Problem {
  const errors: ParseError[] = [];
  parse(text.replace(/^\uFEFF/, " "), errors, { disallowComments: true });
  const [error] = errors;
  const line = error ? text.slice(0, error.offset).split("\n").length : lineOf(text, misshapenPath(text));
  const sentence = error ? SETTINGS_NOT_JSON : SETTINGS_MISSHAPEN;
  return { kind: "settings-unreadable", path, line, ...stated(sentence, { path, line, agent }) };
}

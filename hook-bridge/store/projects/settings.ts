import { join } from "node:path";
import { stated } from "../../protocol/refusal";
import { CORRECT_OR_USE_DEFAULTS } from "../../protocol/refusals/files";
import { settingsSchema, type Settings } from "../../protocol/schemas/settings";
import { readJson } from "../files/json-file";
import type { Places } from "./places";

export function settingsPath({ sharedStore }: Places): string {
  return join(sharedStore, "settings.json");
}

export function readSettings(places: Places): Settings {
  return readJson(settingsPath(places), settingsSchema, stated(CORRECT_OR_USE_DEFAULTS)) ?? defaultSettings();
}

export function defaultSettings(): Settings {
  return settingsSchema.parse({});
}

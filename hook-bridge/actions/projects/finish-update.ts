import { isMigrationDue } from "../../store/migrate/due";
import type { Places } from "../../store/projects/places";

/** Every entry calls this before it reads the store: a vault may first be met long after the update. */
export async function finishUpdate(places: Places): Promise<void> {
  if (!isMigrationDue(places)) return;
  await (await import("../../store/migrate/migrate")).migrate(places);
  await (await import("./record-repository")).recordRepositories(places);
}

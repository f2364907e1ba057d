/** An expected "no". Its message says what happened, to which file, and what to do; it is shown as it is. */
export class Refusal extends Error {
  override readonly name = "Refusal";
}

/** By name, because each of the bridge's bundles has its own copy of the class. */
export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Error && error.name === "Refusal";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

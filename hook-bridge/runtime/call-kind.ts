/**
 * A word for the kind of call that a payload is, told without parsing it. Calls of one kind run much the same code.
 * The agents name their events and tools in the same fields.
 */
export function callKind(input: string): string {
  const field = (name: string): string => new RegExp(`"${name}": ?"([A-Za-z]{1,30})`).exec(input)?.[1] ?? "";
  return field("hook_event_name") + field("tool_name");
}

export type Methods = Record<string, (...args: never[]) => unknown>;

/** Calls a method by its name. */
export type Answer = (method: string, args: unknown[]) => unknown;

export function answerFrom(methods: Methods): Answer {
  return (name, args) => {
    const method = Object.hasOwn(methods, name) ? methods[name] : undefined;
    if (!method) throw new Error(`The bridge has no method "${name}".`);
    return method(...(args as never[]));
  };
}

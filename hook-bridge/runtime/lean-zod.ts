// The build puts this in place of zod/mini in the bridge, where setting zod up would take longer than a hook's own
// work. It reads the same schemas to the same values, which a property test holds it to.

/** Where a value is wrong, as zod reports it. */
class Mismatch {
  constructor(readonly path: PropertyKey[] = []) {}
}

type Shape = Record<string, Schema>;
type Fields = Record<string, unknown>;
/** Those that ask for a length take a list too. */
type Check = (value: string) => boolean;

class Schema {
  constructor(
    readonly read: (value: unknown) => unknown,
    readonly shape?: Shape,
    /** What it makes of a missing value, if it allows one. */
    readonly missing?: { value: unknown },
  ) {}

  safeParse(value: unknown): { success: boolean; data?: unknown; error?: { issues: Mismatch[] } } {
    const data = this.read(value);
    return data instanceof Mismatch ? { success: false, error: { issues: [data] } } : { success: true, data };
  }

  check(...checks: Check[]): Schema {
    return new Schema((value) => {
      const data = this.read(value);
      return data instanceof Mismatch || checks.every((holds) => holds(data as string)) ? data : MISMATCH;
    });
  }

  parse(value: unknown): unknown {
    const data = this.read(value);
    if (data instanceof Mismatch) throw new Error(`A wrong value for "${data.path.join(".")}".`);
    return data;
  }
}

const MISMATCH = new Mismatch();
const UNKNOWN = new Schema((value) => value);
const STRING = new Schema((value) => (typeof value === "string" ? value : MISMATCH));
const NUMBER = new Schema((value) => (Number.isFinite(value) ? value : MISMATCH));
const BOOLEAN = new Schema((value) => (typeof value === "boolean" ? value : MISMATCH));

export const unknown = (): Schema => UNKNOWN;
export const string = (): Schema => STRING;
export const number = (): Schema => NUMBER;
export const boolean = (): Schema => BOOLEAN;
const oneOf = (values: unknown[]): Schema => new Schema((value) => (values.includes(value) ? value : MISMATCH));
export const literal = (value: unknown): Schema => oneOf([value].flat());

export function regex(pattern: RegExp): Check {
  return (value) => pattern.test(value);
}
export function minLength(least: number): Check {
  return (value) => value.length >= least;
}
export function maxLength(most: number): Check {
  return (value) => value.length <= most;
}
export function length(exact: number): Check {
  return (value) => value.length === exact;
}

export const optional = (inner: Schema): Schema => _default(inner, inner.missing?.value);
export const nullable = (inner: Schema): Schema =>
  new Schema((value) => (value === null ? null : inner.read(value)), undefined, inner.missing);
export const _default = (inner: Schema, fallback: unknown): Schema =>
  new Schema((value) => (value === undefined ? fallback : inner.read(value)), undefined, { value: fallback });

export const nullish = (inner: Schema): Schema => optional(nullable(inner));

function orElse(inner: Schema, fallback: unknown): Schema {
  return new Schema((value) => {
    const data = inner.read(value);
    return data instanceof Mismatch ? fallback : data;
  });
}
export { oneOf as enum, orElse as catch };

export function union(options: Schema[]): Schema {
  return new Schema((value) => {
    for (const option of options) {
      const data = option.read(value);
      if (!(data instanceof Mismatch)) return data;
    }
    return MISMATCH;
  });
}

export function discriminatedUnion(key: string, options: Schema[]): Schema {
  return new Schema((value) => {
    if (!isObject(value)) return MISMATCH;
    const option = options.find(({ shape }) => shape?.[key]?.safeParse(value[key]).success);
    return option ? option.read(value) : new Mismatch([key]);
  });
}

export const array = (item: Schema): Schema =>
  new Schema((value) => (Array.isArray(value) ? readItems(value, item) : MISMATCH));

export const record = (_key: Schema, item: Schema): Schema =>
  new Schema((value) => (isObject(value) ? readFields({}, value, Object.keys(value), {}, item) : MISMATCH));

export function object(shape: Shape): Schema {
  const keys = Object.keys(shape);
  return new Schema((value) => (isObject(value) ? readFields({}, value, keys, shape) : MISMATCH), shape);
}

export function looseObject(shape: Shape): Schema {
  const keys = Object.keys(shape);
  return new Schema((value) => (isObject(value) ? readFields({ ...value }, value, keys, shape) : MISMATCH), shape);
}

export function extend({ shape }: Schema, more: Shape): Schema {
  return object({ ...shape, ...more });
}

export function partial({ shape = {} }: Schema): Schema {
  const optionals: Shape = {};
  Object.keys(shape).forEach((key) => (optionals[key] = optional(shape[key] ?? UNKNOWN)));
  return object(optionals);
}

// These loops count, because an iterator is slow until V8 has optimised it, and a hook is over by then.
function readItems(items: unknown[], item: Schema): unknown {
  const result = [];
  for (let index = 0; index < items.length; index++) {
    const data = item.read(items[index]);
    if (data instanceof Mismatch) return new Mismatch([index, ...data.path]);
    result[index] = data;
  }
  return result;
}

/** Each key is read by its schema in `shape`, or by `every`. */
function readFields(result: Fields, value: Fields, keys: string[], shape: Shape, every?: Schema): unknown {
  for (let index = 0, key = keys[0]; key !== undefined; key = keys[++index]) {
    const data = (every ?? shape[key])?.read(value[key]);
    if (data === undefined) continue;
    if (data instanceof Mismatch) return new Mismatch([key, ...data.path]);
    if (key !== "__proto__") result[key] = data;
  }
  return result;
}

function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

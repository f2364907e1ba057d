/** One of the definitions in refusals/. It says what happened, to which file, and what to do. */
export interface Sentence<Values extends [object?]> {
  code: string;
  en: (...values: Values) => string;
}

/** A sentence's code and values, from which it can be made in another language. */
export interface SentenceRef {
  code: string;
  values: Record<string, unknown>;
}

/** What went wrong, as plain data. `message` is the English, which the model and the terminal read. */
export interface Stated {
  message: string;
  sentence?: SentenceRef;
}

/** An expected "no". */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly sentence: SentenceRef;

  constructor({ message, sentence }: Required<Stated>, options?: ErrorOptions) {
    super(message, options);
    this.sentence = sentence;
  }
}

export function stated<Values extends [object?]>(
  { code, en }: Sentence<Values>,
  ...values: NoInfer<Values>
): Required<Stated> {
  return { message: en(...values), sentence: { code, values: { ...values[0] } } };
}

export function refusal<Values extends [object?]>(sentence: Sentence<Values>, ...values: NoInfer<Values>): Refusal {
  return new Refusal(stated(sentence, ...values));
}

/** By name, because each of the bridge's bundles has its own copy of the class. */
export function isRefusal(error: unknown): error is Error & Stated {
  return error instanceof Error && error.name === "Refusal";
}

/** Undefined if `read` is refused. Any other error is thrown on. */
export function unlessRefused<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (isRefusal(error)) return undefined;
    throw error;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For an error that is kept, or shown later. */
export function statementOf(error: unknown): Stated {
  return isRefusal(error) ? { message: error.message, sentence: error.sentence } : { message: messageOf(error) };
}

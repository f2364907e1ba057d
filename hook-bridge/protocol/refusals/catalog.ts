// Types only: a bundle takes just the sentences that it names.
import type * as asks from "./asks";
import type * as changes from "./changes";
import type * as faults from "./faults";
import type * as files from "./files";
import type * as host from "./host";
import type * as notes from "./notes";
import type * as plans from "./plans";
import type * as problems from "./problems";
import type * as projects from "./projects";
import type * as setup from "./setup";
import type * as starting from "./starting";
import type * as work from "./work";

export type Catalog = typeof asks &
  typeof changes &
  typeof faults &
  typeof files &
  typeof host &
  typeof notes &
  typeof plans &
  typeof problems &
  typeof projects &
  typeof setup &
  typeof starting &
  typeof work;

export type RefusalCode = Catalog[keyof Catalog]["code"];

/** The sentences of a catalog in another language, by code. Each takes the values of its English. */
export type Translation<Sentences extends Record<keyof Sentences, { code: string; en: unknown }>> = {
  [Name in keyof Sentences as Sentences[Name]["code"]]: Sentences[Name]["en"] extends (
    ...values: infer Values
  ) => string
    ? (...values: Values) => string
    : never;
};

const NAMELESS = "unknown-project";

/** A project's name from its folder's: lower case, with dashes between runs of letters and digits of any script. */
export function slugOf(folder: string): string {
  const lower = folder.normalize("NFC").toLowerCase();
  // A Unicode class takes a millisecond to compile, which most names can do without.
  const words = /^[ -~]*$/.test(lower)
    ? lower.match(/[a-z0-9]+/g)
    : lower.match(new RegExp("[\\p{L}\\p{M}\\p{N}]+", "gu"));
  return words?.join("-") ?? NAMELESS;
}

/** The name that PACEflow gave the same folder: it kept ASCII only. */
export function paceflowSlugOf(folder: string): string {
  return (
    folder
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-") ?? NAMELESS
  );
}

// A project's own checks are part of every plan. All of a plan's checks run in one shell, so these go first, at its root.

const MOVES = /(?:^|[;&|] ?|\n)\s*(?:cd|pushd) /;

/** The project's checks that a plan lacks, as they would be written into it. */
export function missingChecks(checks: string[], standing: string[]): string[] {
  const written = standing.some((check) => MOVES.test(check)) ? [`(\n${standing.join("\n")}\n)`] : standing;
  const moved = checks.findIndex((check) => MOVES.test(check) && !written.includes(check));
  const atRoot = moved < 0 ? checks : checks.slice(0, moved);
  return written.filter((check) => !atRoot.includes(check));
}

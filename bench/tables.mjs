// Prints figures as Markdown tables.
import { print } from "../scripts/print.mjs";

/** A ratio to a bare start moves by about this much between runs. */
const RATIO_NOISE = 0.1;

export function printTable(head, rows) {
  for (const cells of [head, head.map(() => "---"), ...rows]) print(`| ${cells.join(" | ")} |`);
  print();
}

/** A target for a ratio to a bare start. A miss within the noise is reported, and does not fail the run. */
export const ratioTarget = (name, ratio, limit) => [name, ratio, limit, RATIO_NOISE];

/** Each is `[name, value, limit]`. */
export function printTargets(targets) {
  const rows = targets.map(([name, exact, limit, noise = 0]) => {
    const value = Number(exact.toFixed(2));
    const fails = !(value <= limit + noise);
    if (fails) process.exitCode = 1;
    return [name, value, `≤ ${limit}`, fails ? "MISSED" : value > limit ? `missed by ${noise} or less` : "met"];
  });
  printTable(["Target", "Measured", "Limit", ""], rows);
}

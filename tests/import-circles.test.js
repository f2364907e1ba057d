import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";
import { expect, it } from "vitest";

// ESLint's rule for this passes over imports of types, of which most circles are made.
it("has no module that imports itself by way of others", () => {
  const files = ["hook-bridge", "plugin"]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((file) => /\.tsx?$/.test(file));
  const byName = new Map(files.map((file) => [file.replace(/(?:[\\/]index)?\.tsx?$/, ""), file]));
  const importsOf = (file) =>
    ts
      .preProcessFile(readFileSync(file, "utf8"))
      .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
      .flatMap(({ fileName }) => byName.get(join(dirname(file), fileName)) ?? []);
  const imports = new Map(files.map((file) => [file, importsOf(file)]));
  const isInCircle = (file) => {
    const reached = new Set(imports.get(file));
    for (const each of reached) for (const next of imports.get(each)) reached.add(next);
    return reached.has(file);
  };
  expect([...imports.values()].flat().length).toBeGreaterThan(files.length);
  expect(files.filter(isInCircle)).toEqual([]);
});

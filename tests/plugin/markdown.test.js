import fc from "fast-check";
import { expect, it } from "vitest";
import { until } from "../support/jsdom-host.js";
import { Sandbox } from "../support/sandbox.js";
import { reviewing } from "./obsidian.js";

const SIGNS = [
  "*",
  "**",
  "_",
  "~~",
  "`",
  "[",
  "](",
  ")",
  "![",
  "]: ",
  "<",
  ">",
  "<b ",
  "&",
  "\\",
  '"',
  " | ",
  " ",
  "\n",
  "\n\n",
];
const OPENERS = ["\n> ", "\n- ", "\n  1. ", "\n#### ", "\n    ", "\n|-|-|\n", "\n===\n"];

it("leaves no word of a plan out of the review, whatever Markdown surrounds it", async () => {
  const box = new Sandbox();
  box.planned();
  const obsidian = await reviewing(box);
  const original = box.read("implementation_plan.md");
  const signs = fc.array(fc.constantFrom(...SIGNS, ...OPENERS), { maxLength: 3 });
  for (const [round, pieces] of fc.sample(fc.array(signs, { minLength: 200, maxLength: 200 }), 15).entries()) {
    const words = pieces.map((_, index) => `r${round}w${index}x`);
    const prose = pieces.map((piece, index) => piece.join("").replace(/`{3,}|~{3,}/g, "`") + words[index]).join("");
    box.rewrite("implementation_plan.md", () => original.replace("A token bucket is enough.", () => prose));
    const shown = await until(
      () => obsidian.text(".pace-markdown").includes(`r${round}w`) && obsidian.text(".pace-markdown"),
    );
    expect(words.filter((word) => !shown.includes(word))).toEqual([]);
  }
});

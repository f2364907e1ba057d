// Notes for a sandbox.
import { join } from "node:path";
import { put } from "../support/sandbox.js";

export function noteText({ body = "", ...properties } = {}) {
  const all = {
    summary: "A lesson",
    status: "concluded",
    projects: "[shop]",
    created: "2026-01-01",
    updated: "2026-01-01",
    ...properties,
  };
  return ["---", ...Object.entries(all).map(([name, value]) => `${name}: ${value}`), "---", "", body, ""].join("\n");
}

/** `note` is its text, or its properties. */
export function putNote(box, path, note) {
  put(join(box.vault, path), typeof note === "string" || Buffer.isBuffer(note) ? note : noteText(note));
}

/** The paths of the notes that a brief or `pace notes` lists, in order. */
export function listedIn(text) {
  return [...text.matchAll(/^- ((?:knowledge|thoughts)\/.*?\.md)/gim)].map(([, path]) => path);
}

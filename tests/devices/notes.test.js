import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { judgeAnswer } from "../../hook-bridge/protocol/devices/judge";
import { deviceNoteText, ofKind, readDeviceNotes } from "../../hook-bridge/protocol/devices/note-text";
import {
  createKeys,
  groupedCode,
  requestHash,
  pairingCode,
  readCode,
  sign,
} from "../../hook-bridge/protocol/devices/signing";
import { hasRunnableBlock } from "../../hook-bridge/protocol/markdown/runnable";

const RUNS = { seed: 17, numRuns: 150 };
const AWKWARD = [
  "```",
  "\n",
  "\r\n",
  "<% tp.user.x() %>",
  "`$= 1`",
  "%%",
  "é",
  "e\u0301",
  "😀",
  "\ud83d",
  '"}',
  "\\",
  "\u2028",
];
const words = fc
  .array(fc.oneof(fc.string(), fc.constantFrom(...AWKWARD)), { maxLength: 5 })
  .map((parts) => parts.join(""));
const said = fc.record({
  verdict: fc.constantFrom("approve", "request-changes", "reject"),
  reason: words,
  comments: fc.array(fc.record({ text: words, quote: words }, { requiredKeys: ["text"] }), { maxLength: 3 }),
});

const plan = { title: "Limit logins", tasks: [], detail: "", scope: [], checks: ["npm test"] };
const subject = { computer: "desk", project: "shop", change: "CHG-20260101-01" };
const verdicts = ["approve", "request-changes", "reject"];
const request = {
  kind: "request",
  id: "once",
  ...subject,
  computerName: "desk",
  reason: "approve",
  verdicts,
  plan,
  thread: [],
  flags: [],
};

let device;
beforeAll(async () => void (device = { id: "phone", ...(await createKeys()) }));

async function answerOf(fields) {
  const statement = {
    id: "a1",
    device: "phone",
    ...subject,
    request: "once",
    shown: await requestHash(request),
    ...fields,
  };
  return { kind: "answer", ...statement, signature: await sign(statement, device.privateKey) };
}

const resultOf = async (answer) => (await judgeAnswer(answer, [device], [{ request, supersedes: [] }])).result;
const check = (...parts) => fc.assert(fc.asyncProperty(...parts), RUNS);

describe("the reader of answers", () => {
  it("reads back what was signed, once, however sync or an editor has treated the note", async () => {
    const treatment = fc.constantFrom(
      (text) => text,
      (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
      (text) => text.normalize("NFD"),
      (text) => text + text,
      (text) => text.trimEnd() + text,
      (text) => text.replace(/^.*\n/gm, "$&$&"),
      (text) => `---\ncreated: 2026-01-01\n---\n${text.replace(/$/gm, "  ")}`,
    );
    await check(said, treatment, async (fields, treat) => {
      const answer = await answerOf(fields);
      const read = readDeviceNotes(treat(deviceNoteText(answer)));
      expect(read).toEqual([answer]);
      expect(await resultOf(read[0])).toBe("received");
    });
  });

  it("finds nothing in a note that has half arrived", async () => {
    await check(said, fc.nat(), async (fields, cut) => {
      const text = deviceNoteText(await answerOf(fields));
      expect(readDeviceNotes(text.slice(0, cut % (text.lastIndexOf("}") + 1)))).toEqual([]);
    });
  });

  it("lets no damaged note count as anything but what was signed", async () => {
    await check(said, fc.nat(), fc.nat(4), words, async (fields, place, length, inserted) => {
      const answer = await answerOf(fields);
      const text = deviceNoteText(answer);
      const at = place % text.length;
      for (const read of ofKind(readDeviceNotes(text.slice(0, at) + inserted + text.slice(at + length)), "answer")) {
        if ((await resultOf(read)) === "received")
          expect({ ...read, signature: "" }).toEqual({ ...answer, signature: "" });
      }
    });
  });

  it("writes nothing that Obsidian or a plugin would run, and reads any text without failing", async () => {
    await check(said, fc.oneof(words, fc.json()), async (fields, noise) => {
      const text = deviceNoteText(await answerOf(fields));
      expect(hasRunnableBlock(text)).toBe(false);
      expect(text.match(/`+/g)).toEqual(["```", "```"]);
      expect(readDeviceNotes(noise)).toEqual([]);
    });
  });

  it.each(["id", "computer", "project", "change", "request", "shown", "reason", "task"])(
    "signs its %s",
    async (field) => {
      const answer = await answerOf({ verdict: "approve", comments: [] });
      expect(await resultOf({ ...answer, [field]: "other" })).toBe("altered");
    },
  );
});

describe("a pairing code", () => {
  it("has twenty signs, and follows from the name and the key", async () => {
    const code = await pairingCode({ ...device, name: "Phone" });
    expect(code).toMatch(/^[0-9A-HJKMNP-TV-Z]{20}$/);
    expect(await pairingCode({ ...device, name: "Tablet" })).not.toBe(code);
    expect(await pairingCode({ ...(await createKeys()), name: "Phone" })).not.toBe(code);
  });

  it("is read as people type it, and only whole", () => {
    const code = "01ABCDEFGHJKMNPQRSTV";
    for (const typed of [groupedCode(code), " olab cdef ghjk mnpq rstv ", "０１ＡＢ－CDEF–GHJK-MNPQ-RSTV"])
      expect(readCode(typed)).toBe(code);
    for (const typed of ["", "01AB", code.slice(1), `${code}0`]) expect(readCode(typed)).toBeUndefined();
  });
});

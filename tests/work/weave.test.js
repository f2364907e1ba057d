import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { chainsOf } from "../../hook-bridge/protocol/work/chain";
import { entriesOf } from "../../hook-bridge/protocol/work/entries";
import { isOwnHunk, takeBack, without } from "../../hook-bridge/protocol/work/take-back";
import { takeBackHunk } from "../../hook-bridge/protocol/work/undo/hunk";
import { weave } from "../../hook-bridge/protocol/work/weave";
import { hunksOf } from "../../plugin/review/code/hunks";
import { compareLines } from "../../plugin/ui/compare";

// A letter is a line, "-" is no file, and "?" a content that is not kept.
const version = (state) => (state === "-" ? null : { hash: state, mode: "100644" });
const read = (kept) =>
  kept && (kept.hash.includes("?") ? undefined : { bytes: kept.hash.replace(/./g, "$&\n"), mode: kept.mode });
const stateOf = (content) => (content ? content.bytes.replaceAll("\n", "") : "-");
const ORIGINS = { n: "named", f: "found", o: "outside", u: "upstream", z: "undo" };

/** "abc n1:aXc o:aXP" starts with three lines, of which task 1 names the second, and then the person edits the third. */
function woven(story, options) {
  const [start, ...steps] = story.split(" ").map((step) => step.split(":"));
  const entries = steps.map(([[origin, ...tasks], after], index) => ({
    ...{ checkout: "/shop", file: "a.js", id: `e${index}`, origin: ORIGINS[origin], tasks },
    ...{ before: version(steps[index - 1]?.[1] ?? start[0]), after: version(after) },
  }));
  return weave(chainsOf(entries)[0], read, options);
}
const ofTask = (task) => (hunk) => hunk.entry.tasks.includes(task);

describe("a file without the agent's lines", () => {
  it.each([
    ["keeps the person's line between two of them", "abcd n:aXcd o:aXPd n:aXPY", "abPd"],
    ["keeps the person's line before one", "abc n:aXc o:aPXc", "aPbc"],
    ["is the file itself after a rewind", "abc n:aXc f:aXcY o:abc", "abc"],
    ["lacks only what a rewind left", "abc n:aXc n:aYcZ o:aXc", "abc"],
    ["is as before after a stash and its pop", "abc n:aXc o:abc o:aXc", "abc"],
    ["also with a pull between the two", "abcd n:aXcd o:abcd u:abcU o:aXcU", "abcU"],
    ["and after an undo, an edit and a redo", "abcd n:aXcd z:abcd o:abcP z:aXcP", "abcP"],
    ["has no line that the person changed after a rewind", "abc n:aXc o:abc u:abcU o:aPcU", "aPcU"],
    ["has what the agent removed, though its replacement is gone", "abcd n:aXd o:ad", "abcd"],
    ["has the person's line that the agent removed and put back", "ab o:aPb n1:ab n2:aPb", "aPb"],
    ["is absent if the agent made it", "- n:XY f:XYZ", "-"],
    ["is absent if the person removed it", "abc n:aXc o:-", "-"],
    ["is whole if the agent removed it", "abc n:aXc f:-", "abc"],
    ["steps over a copy that is not kept", "abc n1:? n2:XbY", "abc"],
  ])("%s", (_, story, expected) => expect(stateOf(without(woven(story), isOwnHunk))).toBe(expected));
});

describe("what others changed", () => {
  it.each([
    ["has a rewind", "abc n:aXc o:abc", "aXc"],
    ["has no stash that was popped", "abc n:aXc o:abc u:abcU o:aXcU", "aXcU"],
    ["has no undo", "abc o:Pbc n:PbX z:Pbc", "abc"],
  ])("%s", (_, story, expected) => {
    const isSubject = ({ origin }) => origin === "outside";
    expect(stateOf(without(woven(story, { isSubject }), ({ entry }) => isSubject(entry)))).toBe(expected);
  });
});

describe("taking a task back", () => {
  it.each([
    ["leaves a later task's line beside its own", "abc n1:aXc n2:aXY", "abY", false],
    ["takes the later rework of its lines", "abcd n1:aXcd n2:aYcZ", "abcZ", false],
    ["conflicts with the person's edit of its line", "abc n1:aXc o:aPc", "abPc", true],
    ["conflicts with the person's lines in a file that it made", "- n1:X o:XP", "P", true],
    ["conflicts with a file that the person made again", "ab n1:- o:P", "Pab", true],
    ["has nothing to do after an undo of it and of the task before", "ab n0:aXb n1:aYb z:ab", "ab", false],
  ])("%s", (_, story, expected, conflict) => {
    const taken = takeBack(woven(story), ofTask("1"));
    expect([stateOf(taken.content), taken.conflict]).toEqual([expected, conflict]);
  });

  it("is not possible where the earlier content is not kept", () => {
    expect(takeBack(woven("? n1:X n2:XY"), ofTask("1"))).toBeUndefined();
    expect(stateOf(takeBack(woven("? n1:X n2:XY"), ofTask("2")).content)).toBe("X");
  });
});

describe("an entry's task", () => {
  const write = (subagent, session = "s") => ({ checkout: "/shop", file: "a.js", origin: "named", session, subagent });
  const tick = (box, task, session = "s") => ({ ticked: { box, tasks: [task] }, session });
  const claim = (subagent, task) => ({ claims: [task], session: "s", subagent });
  const tasks = ["A", "B", "C"].map((id) => ({ id, status: " " }));

  it.each([
    [
      "is its subagent's",
      [claim("1", "A"), claim("2", "B"), tick("/", "A"), tick("/", "B"), write("1"), write("2")],
      "AB",
    ],
    ["is the session's, for a subagent that started none", [tick("/", "B"), write("1")], "B"],
    ["is not another session's", [tick("/", "A"), write(undefined, "t"), tick("x", "B", "t"), write()], "BA"],
    [
      "is the one that its subagent ticks",
      [write("1"), write("2"), claim("2", "B"), tick("x", "B"), tick("x", "C")],
      "CB",
    ],
    ["is the running one until a tick", [write()], "A"],
  ])("%s", (_, log, expected) =>
    expect(
      entriesOf(log, tasks)
        .flatMap((entry) => entry.tasks)
        .join(""),
    ).toBe(expected),
  );
});

describe("undoing a hunk", () => {
  const undone = (story, pick, isShown = isOwnHunk) => {
    const file = woven(story);
    const hunks = [...hunksOf(compareLines(without(file, isShown).bytes, file.now.bytes)).values()];
    return hunks.length > 0
      ? stateOf(takeBackHunk(file, isShown, hunks[pick % hunks.length], isOwnHunk).content)
      : undefined;
  };

  it.each([
    ["takes a line that one task added and the next reworked", "abcd n1:aXbcdZ n2:aYbcdZ", isOwnHunk, "abcdZ"],
    ["takes one side of the person's line in one insertion", "ab n:aXYb o:aXPYb", isOwnHunk, "aPYb"],
    ["takes the rework along that a task's diff leaves out", "abcde n1:aXYdeZ n2:aXWdeZ", ofTask("1"), "abcdeZ"],
  ])("%s", (_, story, isShown, expected) => expect(undone(story, 0, isShown)).toBe(expected));

  it("leaves the file without the agent's lines as it was, among many equal lines, and hunk by hunk gets there", () => {
    const state = fc.string({ unit: fc.constantFrom(..."abcd"), minLength: 1, maxLength: 12 });
    const property = fc.property(state, state, state, fc.nat(), (start, first, second, pick) => {
      let story = `${start} n1:${first} n2:${second}`;
      const original = stateOf(without(woven(story), isOwnHunk));
      for (let rounds = 0, next = undone(story, pick); next !== undefined; next = undone(story, pick)) {
        story += ` z:${next}`;
        expect([story, stateOf(without(woven(story), isOwnHunk)), ++rounds < 25]).toEqual([story, original, true]);
      }
    });
    fc.assert(property, { seed: 23, numRuns: 500 });
  });
});

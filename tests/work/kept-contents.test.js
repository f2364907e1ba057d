import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { pruneWork } from "../../hook-bridge/store/changes/prune-work.ts";
import { placesIn } from "../notes/places.js";
import { atWork, FILES, PLAN } from "./work.js";

const DAY_MS = 24 * 3_600_000;

describe("the kept contents", () => {
  it("lose the middle of many edits of a large file first, so that this change and an earlier one keep their undo", () => {
    const large = (edit) => `edit ${edit}\n${"filler\n".repeat(2000)}`;
    const { box, session, id, text } = atWork({ files: { ...FILES, "src/large.js": large(0) } });
    const close = (each) => [
      each.bash("git add -A && git commit -qm Work"),
      each.pace(["abandon", "--reason", "Done"]),
    ];
    session.edit("src/a.js", "a1", "A1");
    close(session);
    const later = box.approved(PLAN).session;
    for (let edit = 1; edit <= 30; edit++) later.write("src/large.js", large(edit));
    close(later);

    pruneWork(placesIn(box), 3 * large(0).length);
    expect(readdirSync(join(placesIn(box).data, "work", "contents")).length).toBeLessThan(8);
    later.type("undo");
    session.type(`undo ${id}`);
    expect([text("src/a.js"), text("src/large.js")]).toEqual([FILES["src/a.js"], large(0)]);
  });

  it("have what an undo replaced for 30 days from then, whatever the room and however old the change", () => {
    const { box, session, id, save, text } = atWork();
    session.edit("src/a.js", "a1", "A1");
    session.pace(["abandon", "--reason", "Done"]);
    save("src/a.js", text("src/a.js").replace("a8", "MINE"));
    const written = text("src/a.js");
    session.type("undo");

    const then = new Date(Date.now() - 31 * DAY_MS);
    const contents = join(placesIn(box).data, "work", "contents");
    for (const name of readdirSync(contents)) utimesSync(join(contents, name), then, then);
    box.rewrite(join(box.store, "projects", "shop", "closed", `${id}.json`), (closed) =>
      closed.replace(/"closedAt": \d+/, `"closedAt": ${then.getTime()}`),
    );
    pruneWork(placesIn(box), 0);
    session.type("redo");
    expect(text("src/a.js")).toBe(written);
  });
});

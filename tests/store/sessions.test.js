import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { leaveIn } from "../../hook-bridge/protocol/rules/leave";
import { readSession } from "../../hook-bridge/store/sessions/sessions";
import { sessionOf } from "../../hook-bridge/store/sessions/transitions";

function started() {
  const places = { store: mkdtempSync(join(tmpdir(), "store ")) };
  return { session: sessionOf(places, "one"), read: () => readSession(places, "one") };
}

describe("a session", () => {
  it("keeps its leave to explore when its project is renamed", () => {
    const { session, read } = started();
    session.startLeave({ kind: "explore", project: "shop", since: 0, until: 2, request: "" });
    session.followProject("shop", "Web Shop");
    expect(["shop", "Web Shop"].map((name) => leaveIn(read(), name, 1)?.kind)).toEqual([undefined, "explore"]);
  });

  it("knows its renumbered change as the one that was undone and left unfinished", () => {
    const { session, read } = started();
    const [before, after] = ["CHG-20260101-01", "CHG-20260101-02"];
    session.join("shop", before);
    session.noteUndo(before);
    session.followChange("shop", before, after);
    expect(read()).toMatchObject({ changes: { shop: after }, undid: after });
  });
});

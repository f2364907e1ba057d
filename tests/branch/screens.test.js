import { describe, expect, it } from "vitest";
import { prompt } from "../answers/person.js";
import { open, reviewing } from "../plugin/obsidian.js";
import { addLimiter, closed, finish, team } from "./branch.js";

describe("a branch in Obsidian", () => {
  it("is in History, which finds a change by its branch, commit, comment and line, and its report is copied", async () => {
    const { box, git, commit, squash } = team();
    closed(box, { Other: (agent) => agent.edit("src/a.js", "a1", "other()") }, { title: "Something else" });
    commit();
    git("push -q origin main");
    git("switch -qc limits");
    const { session } = closed(box, addLimiter);
    session.type("changes Spell it out");
    session.edit("src/limiter.js", "let n =", "let left =");
    session.pace(["reply", "1", "Renamed."]);
    finish(session);
    const made = commit();

    const copied = [];
    const prepare = ({ navigator }) => (navigator.clipboard = { writeText: (text) => copied.push(text) });
    const obsidian = await open(box, { prepare });
    await obsidian.click("History", ".pace-sidebar");
    await obsidian.shows("limits · not merged", ".pace-history");
    const search = async (query, shown) => {
      await obsidian.fill("Search closed changes", "nothing has this");
      await obsidian.shows("No closed change has", ".pace-history");
      await obsidian.fill("Search closed changes", query);
      await obsidian.shows(shown, ".pace-history");
      expect(obsidian.text(".pace-history")).not.toContain("Something else");
    };
    for (const query of ["limits", made.slice(0, 7), "spell it"]) await search(query, "Rate-limit");
    await search("src/a.js:5", "No change on record wrote that line");
    await search("src/gone.js:5", "There is no file src/gone.js");
    await search("src/limiter.js:2", "The line was written after you saidSpell it outReply: Renamed.");

    await obsidian.click("T-002 Add the limiter", ".pace-history");
    await obsidian.click("Copy the report");
    await obsidian.shows("on the clipboard", ".notice");
    git("push -q origin limits");
    git("switch -q main");
    const squashed = squash("limits");
    await obsidian.click("Copy the report");
    await expect
      .poll(() => copied, { timeout: 20_000 })
      .toEqual([
        expect.stringContaining(`passed on exactly \`${made}\``),
        expect.stringMatching(new RegExp(`merged into main as ${squashed}[^]*not compared`)),
      ]);
  });

  it("asks under Needs you for a session that cannot ask, and wakes that with the answer", async () => {
    const { box, git } = team();
    git("switch -qc limits");
    closed(box, addLimiter);
    const session = box.session({ attended: false });
    session.start();
    const ask = () => {
      session.fire("UserPromptSubmit", { prompt: "Rename n" });
      expect(session.edit("src/limiter.js", "let n", "let left").decision).toBe("deny");
    };
    ask();
    const obsidian = await open(box);
    await obsidian.click("Asks to reopen", ".pace-inbox");
    await obsidian.click("Keep closed");
    await expect.poll(() => obsidian.text(".pace-inbox"), { timeout: 20_000 }).not.toContain("Asks to reopen");
    expect([prompt(session).context, box.phases()]).toEqual([expect.stringContaining("keeps CHG-"), []]);

    ask();
    await obsidian.shows("wants to edit src/limiter.js", ".pace-review");
    await obsidian.click("Reopen", ".pace-review");
    await obsidian.shows("1 comment still needs a reply", ".pace-review");
    expect(prompt(session).context).toContain("1. Rename n");
    expect(session.edit("src/limiter.js", "let n", "let left").decision).toBe("pass");
  });

  it("warns of a plan whose scope has another live change's work", async () => {
    const { box } = team();
    const { session, id } = box.approved({ title: "First" });
    session.write("src/limiter.js");
    box.planned({ title: "Beside it", scope: ["lib/**"] });
    const across = box.planned({ title: "Across it", scope: ["src/*.js"] }).session;
    expect(across.stop().message).toContain(
      `${id} "First" is still live, and has changed src/limiter.js in this scope.`,
    );
    const obsidian = await reviewing(box, "Across it");
    await obsidian.shows(
      `${id} “First” on main is still live, and has changed files in this plan's scope: src/limiter.js.`,
    );
    await obsidian.click("Beside it", ".pace-sidebar");
    await obsidian.shows("Beside it", ".pace-review h1");
    expect(obsidian.text(".pace-review")).not.toContain("is still live");
  });
});

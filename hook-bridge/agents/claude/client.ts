// Claude Code's background sessions, which its own daemon keeps.
import { randomUUID } from "node:crypto";
import { stripVTControlCharacters } from "node:util";
import * as z from "zod/mini";
import { parseJson } from "../../protocol/json";
import { refusal, stated } from "../../protocol/refusal";
import * as SAYS from "../../protocol/refusals/starting";
import { clip } from "../../protocol/words";
import type { Client, Launch, Turn } from "../client";
import { hasEnded, type Program, type Ran } from "../program";

const NAMES = { agent: "Claude Code", program: "claude" };

/** Otherwise it would move to a worktree by itself, be told to commit and push, and branch from the remote. */
const SETTINGS = JSON.stringify({ worktree: { bgIsolation: "none", baseRef: "head" } });
const FLAGS = ["--permission-mode", "acceptEdits", "--settings", SETTINGS];

const listedSchema = z.object({
  sessionId: z.optional(z.string()),
  /** Only a background session has one. It is the start of the session's ID. */
  id: z.optional(z.string()),
  cwd: z.optional(z.string()),
  pid: z.optional(z.number()),
  state: z.optional(z.string()),
});
type Listed = z.infer<typeof listedSchema>;

const signedOutSchema = z.object({ loggedIn: z.literal(false), apiProvider: z.literal("firstParty") });

export const CLAUDE_CLIENT: Client = {
  program: NAMES.program,
  unasked: stated(SAYS.UNASKED_BY_RULES, NAMES),
  start: (program, { inWorktree, ...turn }) =>
    launch(program, turn, [...FLAGS, ...(inWorktree ? [`--worktree=pace-${randomUUID().slice(0, 8)}`] : [])]),
  async resume(program, { session, ...turn }) {
    const known = (await list(program)).filter(({ sessionId }) => sessionId === session);
    if (known.some(({ pid }) => pid !== undefined)) throw refusal(SAYS.SESSION_HELD, NAMES);
    const background = known.find(({ id }) => id !== undefined);
    // The daemon would start a killed one again by itself.
    if (background && background.state !== "stopped") await stop(program, background);
    // A background session has its flags saved, and is copied if it is given any. It returns to its worktree by itself.
    const folder = background?.cwd ?? turn.folder;
    const resumed = await launch(program, { ...turn, folder }, ["--resume", session, ...(background ? [] : FLAGS)]);
    if (resumed.session === session) return resumed;
    await resumed.stop();
    throw refusal(SAYS.SESSION_HELD, NAMES);
  },
  stop: (program, { id, pid }) => stop(program, { id: shortId(id), pid }),
  opening: (session) => ({ args: ["attach", shortId(session)], whileRunning: true }),
};

function shortId(session: string): string {
  return session.slice(0, 8);
}

async function launch(program: Program, { folder, prompt }: Turn, args: string[]): Promise<Launch> {
  // A session that is not signed in starts as any other does.
  const { stdout } = await program.run(["auth", "status"], { folder });
  if (signedOutSchema.safeParse(parseJson(stdout)).success) throw refusal(SAYS.NOT_SIGNED_IN, NAMES);

  const ran = await program.run(["--bg", ...args], { folder, input: prompt });
  if (/not trusted/i.test(ran.stderr + ran.stdout)) throw refusal(SAYS.FOLDER_UNTRUSTED, { ...NAMES, folder });
  const id = /backgrounded\W+([0-9a-f]{8})/.exec(stripVTControlCharacters(ran.stdout))?.[1];
  const listed = async (): Promise<Listed | undefined> => (await list(program)).find((each) => each.id === id);
  const session = id === undefined ? undefined : (await listed())?.sessionId;
  if (session === undefined) throw failure(ran);
  return {
    session,
    hasFailed: () => listed().then((now) => now?.state === "failed" && now.pid === undefined),
    stop: async () => stop(program, { id, ...(await listed()) }),
  };
}

/** The command returns before the process has ended, and to resume the session until then would copy it. */
async function stop(program: Program, { id = "", pid }: Listed): Promise<void> {
  const ran = await program.run(["stop", id]);
  if (pid !== undefined && (ran.status !== 0 || !(await hasEnded(pid)))) throw failure(ran);
}

async function list(program: Program): Promise<Listed[]> {
  const ran = await program.run(["agents", "--json", "--all"]);
  const sessions = z.array(listedSchema).safeParse(parseJson(ran.stdout)).data;
  if (!sessions) throw failure(ran);
  return sessions;
}

function failure({ status, stdout, stderr }: Ran): Error {
  const said = stripVTControlCharacters(stderr || stdout).trim();
  return refusal(SAYS.CLIENT_FAILED, { ...NAMES, why: clip(said || `exit status ${status}`, 300) });
}

// The real Codex from node_modules, in a sandbox's home, with a made-up key and a scripted model.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { json, text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { requireIsolation, startTerminal } from "./real-client.js";
import { CHECKOUT } from "./sandbox.js";

export const shell = (cmd, more) => ({ tool: "exec_command", input: { cmd, yield_time_ms: 30_000, ...more } });

function codexProgram() {
  const vendor = join(CHECKOUT, "node_modules", "@openai", `codex-${process.platform}-${process.arch}`, "vendor");
  return join(vendor, readdirSync(vendor)[0], "bin", "codex");
}

/** A Responses API on loopback. A turn is text, `{ patch }`, `{ tool, input }`, `{ status }`, or a function that gives one. */
async function startModel(turns) {
  const script = [...turns];
  const requests = [];
  const server = createServer(async (request, response) => {
    if (!request.url.endsWith("/responses")) return response.writeHead(404).end();
    const body = await json(request);
    // The client's own side calls offer no tools, or ask for a title.
    const inConversation = body.tools?.length > 0 && !newsIn(body).includes("task title");
    if (inConversation) requests.push(body);
    const next = (inConversation && script.shift()) || "Done.";
    if (next.status) return response.writeHead(next.status).end('{"error":{"type":"usage_limit_reached"}}');
    const id = crypto.randomUUID();
    const events = [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item: itemOf(typeof next === "function" ? await next() : next, id) },
      { type: "response.completed", response: { id, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } } },
    ];
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    requests,
    heard: (index) => newsIn(requests.at(index)),
  };
}

function itemOf(turn, call_id) {
  if (turn.patch) return { type: "custom_tool_call", name: "apply_patch", input: turn.patch, call_id };
  if (!turn.tool) return { type: "message", role: "assistant", content: [{ type: "output_text", text: turn }] };
  const { tool: name, namespace, input } = turn;
  return { type: "function_call", name, namespace, arguments: JSON.stringify(input), call_id };
}

/** All that the model has been sent since its last reply, as text. */
function newsIn({ input }) {
  const last = input.findLastIndex(({ role, type }) => role === "assistant" || type?.endsWith("_call"));
  const parts = input.slice(last + 1).flatMap(({ output, content }) => output ?? content ?? []);
  return parts.map((part) => part.text ?? part).join("\n");
}

async function prepare(box, turns) {
  requireIsolation();
  const model = await startModel(turns);
  const onPath = join(box.home, "bin", "codex");
  if (!existsSync(onPath)) symlinkSync(codexProgram(), onPath);
  const provider = `{name="mock",base_url="${model.url}",env_key="MOCK_KEY",wire_api="responses"}`;
  const flags = ["-m", "gpt-5.5", "-c", 'model_provider="mock"', "-c", `model_providers.mock=${provider}`];
  const env = { ...box.env, MOCK_KEY: "not-a-real-key" };
  return { model, provider, flags: [...flags, "-s", "workspace-write"], env };
}

/** For a Codex that the plugin starts, and so gets no flags from the test. Call it before any other configuration. */
export async function prepareCodexByConfig(box, turns) {
  const { model, provider, env } = await prepare(box, turns);
  configureCodex(box, `model = "gpt-5.5"\nmodel_provider = "mock"\nmodel_providers.mock = ${provider}`);
  return { model, env };
}

export function configureCodex(box, toml) {
  appendFileSync(join(box.env.CODEX_HOME, "config.toml"), `${toml}\n`);
}

/** Does what the person's "trust" does, with the keys and hashes that Codex itself lists. */
export async function trustHooks(box) {
  requireIsolation();
  const child = spawn(codexProgram(), ["app-server"], {
    cwd: box.repo,
    env: box.env,
    stdio: ["pipe", "pipe", "ignore"],
  });
  const send = (id, method, params) => child.stdin.write(`${JSON.stringify({ id, method, params })}\n`);
  send(1, "initialize", { clientInfo: { name: "test", version: "1" } });
  send(2, "hooks/list", { cwds: [box.repo] });
  for await (const line of createInterface(child.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id !== 2) continue;
    child.kill();
    await once(child, "close");
    for (const { key, currentHash } of result.data[0].hooks) {
      configureCodex(box, `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"`);
    }
    return result.data[0];
  }
}

/** `codex exec`, which has nobody at it, in its own sandbox. */
export async function runCodex(box, { turns }) {
  const { model, flags, env } = await prepare(box, turns);
  const options = { cwd: box.repo, env, timeout: 200_000, stdio: ["ignore", "ignore", "pipe"] };
  const child = spawn(codexProgram(), ["exec", ...flags, "Go on."], options);
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  return { status, stderr, model };
}

/** Interactive Codex. It starts a daemon that would outlive it, so it gets a namespace of processes, which ends with it. */
export async function openCodex(box, { prompt, turns }) {
  const { model, flags, env } = await prepare(box, turns);
  configureCodex(box, `[projects.${JSON.stringify(box.repo)}]\ntrust_level = "trusted"`);
  // The person has already turned down a newer model.
  configureCodex(box, `[notice.model_migrations]\n"gpt-5.5" = "gpt-6-sol"`);
  const command = ["unshare", "--pid", "--fork", "--kill-child", "--mount-proc", codexProgram(), ...flags, prompt];
  const terminal = startTerminal({ command, cwd: box.repo, env });
  return { model, ...terminal };
}

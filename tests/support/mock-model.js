// A scripted Messages API on loopback.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/**
 * Each turn is the model's next reply: text, `{ tool, input }`, `{ status }` for an HTTP error, or a function that
 * gives one of these (and may wait first). When the script runs out, the model says "Done."
 */
export async function startModel(turns) {
  const script = [...turns];
  const requests = [];
  const server = createServer(async (request, response) => {
    if (!/^\/v1\/messages(\?|$)/.test(request.url)) return response.writeHead(404).end("{}");
    const body = await json(request);
    // The client's own side calls, such as for a title, offer no tools.
    const inConversation = body.tools?.length > 0;
    if (inConversation) requests.push(body);
    const next = (inConversation && script.shift()) || "Done.";
    reply(response, body, typeof next === "function" ? await next(body) : next);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    /** All that the model has been sent since its reply before request `index`, as text. */
    heard: (index) => newsIn(requests.at(index)),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

export function newsIn({ messages }) {
  const text = (part) =>
    typeof part === "string"
      ? part
      : Array.isArray(part)
        ? part.map(text).join("\n")
        : text(part.text ?? part.content ?? "");
  return text(messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1));
}

function reply(response, { model, stream }, turn) {
  if (turn.status) {
    const error = { type: "invalid_request_error", message: "Scripted failure." };
    return response
      .writeHead(turn.status, { "content-type": "application/json" })
      .end(JSON.stringify({ type: "error", error }));
  }
  const id = crypto.randomUUID().replaceAll("-", "");
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id: `msg_${id}`, type: "message", role: "assistant", model, usage };
  const [block, empty, delta] = turn.tool
    ? [
        { type: "tool_use", id: `toolu_${id}`, name: turn.tool, input: turn.input },
        { input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(turn.input) },
      ]
    : [{ type: "text", text: turn }, { text: "" }, { type: "text_delta", text: turn }];
  const stop_reason = turn.tool ? "tool_use" : "end_turn";
  if (!stream) {
    return response
      .writeHead(200, { "content-type": "application/json" })
      .end(JSON.stringify({ ...message, content: [block], stop_reason }));
  }
  const events = [
    { type: "message_start", message: { ...message, content: [], stop_reason: null } },
    { type: "content_block_start", index: 0, content_block: { ...block, ...empty } },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason }, usage },
    { type: "message_stop" },
  ];
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
}

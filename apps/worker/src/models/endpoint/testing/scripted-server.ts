import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** A chat completion whose one choice holds `content`. */
export function completion(content, finishReason = "stop") {
  const message = { role: "assistant", content };
  return Response.json({ choices: [{ index: 0, message, finish_reason: finishReason }] });
}

/** The text of a request's user message, without its image. */
export function promptOf({ messages }) {
  const { content } = messages.find(({ role }) => role === "user");
  return typeof content === "string" ? content : content.find(({ type }) => type === "text").text;
}

/**
 * An OpenAI-compatible server on loopback. `answer` is given each request's body, and returns the
 * model's text or a whole Response, or a promise of either.
 */
export async function startScriptedServer(answer) {
  const requests = [];
  const headers = [];
  const server = createServer(async (request, response) => {
    if (request.url !== "/v1/chat/completions") return response.writeHead(404).end();
    const body = await json(request);
    requests.push(body);
    headers.push(request.headers);
    const answered = await answer(body);
    const reply = answered instanceof Response ? answered : completion(answered);
    response.writeHead(reply.status, Object.fromEntries(reply.headers));
    for await (const chunk of reply.body ?? []) response.write(chunk);
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    /** The bodies so far. `headers` is in the same order. */
    requests,
    headers,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** A choice with a token for each character, if `logprob` gives them a log-probability. */
export function choice(content, { logprob, finishReason = "stop", ...message } = {}) {
  const tokens = logprob && [...content].map((token) => ({ token, logprob: logprob(token) }));
  return {
    message: { role: "assistant", content, ...message },
    finish_reason: finishReason,
    logprobs: tokens ? { content: tokens } : null,
  };
}

/** A chat completion that counts 100 tokens read and 10 written. */
export function completion(choices, fields = {}) {
  const usage = { prompt_tokens: 100, completion_tokens: 10 };
  return Response.json({ model: "m", choices, usage, ...fields });
}

export function refusal(status, message, headers = {}) {
  return Response.json({ error: { message } }, { status, headers });
}

/** The bytes of a request's image. */
export function imageOf({ messages }) {
  const { url } = messages.at(-1).content[0].image_url;
  return Buffer.from(url.split(",")[1], "base64");
}

/** The text of a request's user message, without its image. */
export function promptOf({ messages }) {
  const { content } = messages.find(({ role }) => role === "user");
  return typeof content === "string" ? content : content.find(({ type }) => type === "text").text;
}

/**
 * A server on loopback, by default OpenAI-compatible. `answer` is given each request's body, and
 * returns the model's text or a whole Response, or a promise of either.
 */
export async function startScriptedServer(
  answer,
  { path = "/chat/completions", listing = () => ({ data: [{ id: "m" }] }) } = {},
) {
  const requests = [];
  const headers = [];
  const server = createServer(async (request, response) => {
    if (request.url.split("?")[0] === "/v1/models") {
      return response
        .writeHead(200, { "content-type": "application/json" })
        .end(JSON.stringify(listing()));
    }
    if (request.url !== `/v1${path}`) return response.writeHead(404).end();
    const body = await json(request);
    requests.push(body);
    headers.push(request.headers);
    const answered = await answer(body);
    const reply = answered instanceof Response ? answered : completion([choice(answered)]);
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

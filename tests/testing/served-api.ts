import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import pino from "pino";
import { afterAll } from "vitest";
import { handleUpgrade } from "../../apps/web/src/server/rest/upgrade.ts";
import { openTestApi } from "../../apps/web/src/server/testing/test-api.ts";
import { readConfig } from "../../apps/worker/src/config.ts";
import { startWorker } from "../../apps/worker/src/worker.ts";

/** Puts the API on a port, without the pages, until the test file ends. Gives its address. */
export async function serve(api): Promise<string> {
  const server = createServer(async (request, response) => {
    const { url, method, headers } = request;
    const body = method === "GET" ? undefined : await buffer(request);
    const answer = await api.send(url.replace("/api/v1", ""), { method, headers, body });
    response.writeHead(answer.status, Object.fromEntries(answer.headers));
    response.end(Buffer.from(await answer.arrayBuffer()));
  });
  server.on("upgrade", (...upgrade) => handleUpgrade(api, ...upgrade));
  await once(server.listen(0, "127.0.0.1"), "listening");
  afterAll(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** A served API with a worker. */
export async function serveTestApi() {
  const api = await openTestApi();
  const config = readConfig({ ...process.env, ...api.environment });
  const worker = await startWorker(config, pino({ level: "silent" }));
  afterAll(() => worker.stop());
  return { ...api, url: await serve(api) };
}

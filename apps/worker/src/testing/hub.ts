import { once } from "node:events";
import { createServer } from "node:http";

const COMMIT = "c".repeat(40);

/** The three routes of the Hugging Face hub that a download uses, on loopback. */
export async function startHub(datasets) {
  /** `breakAfter` drops the connection once, that many bytes into a file. */
  const hub = { url: "", ranges: [], breakAfter: undefined, close: () => server.close() };
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, hub.url);
    const [, name, route, path] = pathname.match(/datasets\/([^/]+\/[^/]+)\/(\w+)\/\w+\/?(.*)/);
    const files = datasets[name];
    const json = (status, body) =>
      response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
    if (!files) return json(401, { error: "Invalid username or password." });
    if (route === "revision") return json(200, { id: name, sha: COMMIT });
    if (route === "tree") {
      const entry = ([path, text]) => ({ type: "file", path, size: Buffer.byteLength(text) });
      return json(200, Object.entries(files).map(entry));
    }

    const bytes = Buffer.from(files[decodeURIComponent(path)]);
    const { range } = request.headers;
    hub.ranges.push(range);
    const [from, to] = range?.match(/\d+/g).map(Number) ?? [0, bytes.length - 1];
    const headers = { ETag: COMMIT, "Content-Range": `bytes ${from}-${to}/${bytes.length}` };
    response.writeHead(range ? 206 : 200, headers);
    if (range || !(hub.breakAfter < bytes.length))
      return response.end(bytes.subarray(from, to + 1));
    response.write(bytes.subarray(0, hub.breakAfter));
    hub.breakAfter = undefined;
    setTimeout(() => response.destroy(), 500);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  hub.url = `http://127.0.0.1:${server.address().port}`;
  return hub;
}

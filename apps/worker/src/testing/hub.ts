import { once } from "node:events";
import { createServer } from "node:http";

const COMMIT = "c".repeat(40);
const PAGE = 2;

/** The three routes of the Hugging Face hub that a download uses, on loopback. */
export async function startHub(datasets) {
  const hub = {
    url: "",
    /** The requests for files, as `PATH` or `PATH RANGE`. */
    asked: [],
    /** Drops the connection once, that many bytes into a file. */
    breakAfter: undefined,
    /** Gives a status to answer a request with. */
    refuse: () => undefined,
    ignoresRanges: false,
    close: () => server.close(),
  };
  const server = createServer((request, response) => {
    const url = new URL(request.url, hub.url);
    const [, name, route, encoded] = url.pathname.match(
      /datasets\/([^/]+\/[^/]+)\/(\w+)\/\w+\/?(.*)/,
    );
    const [files, path] = [datasets[name], decodeURIComponent(encoded)];
    const json = (status, body, headers) =>
      response
        .writeHead(status, { "Content-Type": "application/json", ...headers })
        .end(JSON.stringify(body));
    const refusal = hub.refuse(route, path);
    if (refusal) {
      // The headers of huggingface.co/docs/hub/rate-limits.
      const bucket = route === "resolve" ? "resolvers" : "api";
      return json(
        refusal,
        { error: "Refused." },
        {
          RateLimit: `"${bucket}";r=${refusal === 429 ? 0 : 100};t=0`,
          "RateLimit-Policy": `"fixed window";"${bucket}";q=3000;w=300`,
        },
      );
    }
    if (!files) return json(401, { error: "Invalid username or password." });
    if (route === "revision") return json(200, { id: name, sha: COMMIT });
    if (route === "tree") {
      const entry = ([path, text]) => ({ type: "file", path, size: Buffer.byteLength(text) });
      const entries = Object.entries(files).map(entry);
      const end = Number(url.searchParams.get("cursor")) + PAGE;
      url.searchParams.set("cursor", end);
      const next = end < entries.length && { Link: `<${url}>; rel="next"` };
      return json(200, entries.slice(end - PAGE, end), next);
    }

    const bytes = Buffer.from(files[path]);
    const { range } = request.headers;
    hub.asked.push(range ? `${path} ${range}` : path);
    if (range && !hub.ignoresRanges) {
      const from = Number(range.match(/\d+/)[0]);
      const headers = { "Content-Range": `bytes ${from}-${bytes.length - 1}/${bytes.length}` };
      return response.writeHead(206, headers).end(bytes.subarray(from));
    }
    response.writeHead(200, { "Content-Length": bytes.length });
    if (!(hub.breakAfter < bytes.length)) return response.end(bytes);
    response.write(bytes.subarray(0, hub.breakAfter));
    hub.breakAfter = undefined;
    setTimeout(() => response.destroy(), 500);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  hub.url = `http://127.0.0.1:${server.address().port}`;
  return hub;
}

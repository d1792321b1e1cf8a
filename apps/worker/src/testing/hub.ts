import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";

const COMMIT = "c".repeat(40);
const PAGE = 2;

/** Archives stand for the large files that are kept outside Git. */
function entryOf([path, content]) {
  const size = Buffer.byteLength(content);
  const oid = createHash("sha1").update(`blob ${size}\0`).update(content).digest("hex");
  const lfs = { oid: createHash("sha256").update(content).digest("hex"), size };
  return { type: "file", path, size, oid, ...(path.endsWith(".zip") && { lfs }) };
}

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
    /** Each answers one request for a file, given the response and the file's bytes. */
    faults: [],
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
      const entries = Object.entries(files).map(entryOf);
      const end = Number(url.searchParams.get("cursor")) + PAGE;
      url.searchParams.set("cursor", end);
      const next = end < entries.length && { Link: `<${url}>; rel="next"` };
      return json(200, entries.slice(end - PAGE, end), next);
    }

    const bytes = Buffer.from(files[path]);
    const { range } = request.headers;
    hub.asked.push(range ? `${path} ${range}` : path);
    if (hub.faults.length > 0) return hub.faults.shift()(response, bytes);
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

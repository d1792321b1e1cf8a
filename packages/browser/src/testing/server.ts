import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import { afterAll } from "vitest";

/** RFC 6455, section 1.3. */
const SOCKET_GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
const CLOSE_FRAME = 0x88;

type Handler = (response: ServerResponse, request: IncomingMessage) => unknown;

export interface TestServer {
  origin: string;
  port: number;
  /** `writes` has `METHOD /path` for a request, and `message /path text` for a socket's message. */
  seen: { connections: number; paths: string[]; writes: string[] };
  /** A page is its HTML, or a handler. Returns its address. */
  serve(page: string | Handler, path?: string): string;
}

export function redirect(location: string, status = 302): Handler {
  return (response) => response.writeHead(status, { location }).end();
}

/** Logs what reaches it, until the tests of the file are over. */
export async function startServer(host = "127.0.0.1"): Promise<TestServer> {
  const pages = new Map<string, string | Handler>();
  const seen: TestServer["seen"] = { connections: 0, paths: [], writes: [] };
  const server = createServer((request, response) => {
    const { url = "", method = "" } = request;
    seen.paths.push(url);
    if (!/^(GET|HEAD|OPTIONS)$/.test(method)) seen.writes.push(`${method} ${url}`);
    const page = pages.get(url) ?? "";
    const type = url.endsWith(".js") ? "text/javascript" : "text/html";
    if (typeof page === "function") page(response, request);
    else response.writeHead(200, { "content-type": type }).end(page);
  });
  server.on("connection", () => seen.connections++);
  server.on("upgrade", (request, socket) => {
    seen.paths.push(request.url ?? "");
    acceptSocket(request, socket, (text) => seen.writes.push(`message ${request.url} ${text}`));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  afterAll(() => server.close().closeAllConnections());
  const address = server.address();
  if (!address || typeof address === "string") throw new Error("The server has no port");
  const origin = `http://${host}:${address.port}`;
  const serve: TestServer["serve"] = (page, path = `/${pages.size}`) => {
    pages.set(path, page);
    return `${origin}${path}`;
  };
  return { origin, port: address.port, seen, serve };
}

/** Enough of WebSocket for messages of up to 125 bytes. */
function acceptSocket(
  { headers }: IncomingMessage,
  socket: Duplex,
  onMessage: (text: string) => void,
): void {
  const key = `${headers["sec-websocket-key"]}${SOCKET_GUID}`;
  const accept = createHash("sha1").update(key).digest("base64");
  socket.write(
    `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
  );
  socket.on("error", () => socket.destroy());
  socket.on("data", (frames: Buffer) => {
    for (let rest = frames; rest.length > 0 && rest[0] !== CLOSE_FRAME; ) {
      const [mask, end] = [rest.subarray(2, 6), 6 + (rest.readUInt8(1) & 0x7f)];
      const bytes = rest.subarray(6, end).map((byte, place) => byte ^ mask.readUInt8(place % 4));
      onMessage(Buffer.from(bytes).toString());
      rest = rest.subarray(end);
    }
  });
}

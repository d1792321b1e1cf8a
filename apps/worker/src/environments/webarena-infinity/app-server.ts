import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { extname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { withDeadline } from "@tandem/browser";
import { type Fields, isFields } from "@tandem/core/common";
import { type SiteAccess, webUrl } from "@tandem/core/environments";
import type { CloneApp } from "./clone.ts";

const FIRST_STATE_MS = 10_000;

/** No other file is served, so no checker, task or description is. */
const ASSET_TYPES = new Map(
  Object.entries({
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".ico": "image/x-icon",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
    ".ttf": "font/ttf",
  }),
);
/** Reports of the benchmark's harness, checkers, and hidden files. */
const PRIVATE = /^(results|.*-tasks|\..*)$/;

/** The type of each asset, by its path in a URL. Links are not followed. */
function assetsIn(folder: string, path = ""): [path: string, type: string][] {
  return readdirSync(join(folder, path), { withFileTypes: true }).flatMap((entry) => {
    const [inner, type] = [`${path}/${entry.name}`, ASSET_TYPES.get(extname(entry.name))];
    if (PRIVATE.test(entry.name)) return [];
    if (entry.isDirectory()) return assetsIn(folder, inner);
    return entry.isFile() && type ? [[inner, type]] : [];
  });
}

/** One episode's copy of an app, on loopback. The page sends it the whole state at each change. */
export class AppServer {
  /** The latest. Another object after each change. */
  state?: Fields;
  private stateAsSent: Buffer | string = "null";
  private puts = 0;
  private latestPut = 0;
  private readonly changes = new EventEmitter();
  /** Only checkers are told it, so an agent cannot read the state. */
  private readonly secret = randomUUID();
  private readonly assets: Map<string, string>;
  private readonly server = createServer((request, response) => {
    this.answer(request, response).catch(() => response.writeHead(400).end());
  });

  private constructor(private readonly app: CloneApp) {
    this.assets = new Map(assetsIn(app.folder));
  }

  static async start(app: CloneApp): Promise<AppServer> {
    const started = new AppServer(app);
    await once(started.server.listen(0, "127.0.0.1"), "listening");
    return started;
  }

  get port(): number {
    const address = this.server.address();
    if (!address || typeof address === "string") throw new Error("The app's server is closed");
    return address.port;
  }

  /** As the browser sees it: the same in every episode. */
  get origin(): string {
    return `http://${this.app.name.toLowerCase()}.localhost`;
  }

  get site(): SiteAccess {
    return { name: this.app.name, origins: [this.origin], loopbackPort: this.port };
  }

  /** What a checker is given, and appends `/api/state` to. */
  get checkerUrl(): string {
    return `http://127.0.0.1:${this.port}/${this.secret}`;
  }

  /** Waits for the page's first state, if need be. */
  async currentState(): Promise<Fields> {
    if (this.state) return this.state;
    const what = `Waiting for ${this.app.name} to PUT /api/state`;
    await withDeadline(what, FIRST_STATE_MS, once(this.changes, "state"));
    return this.currentState();
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const path = decodeURIComponent(webUrl(request.url ?? "", this.origin)?.pathname ?? "");
    const send = (type: string, body: string | Buffer): unknown =>
      response.writeHead(200, { "content-type": type }).end(body);
    switch (`${request.method} ${path}`) {
      case "GET /":
      case "GET /index.html":
        return send(
          "text/html; charset=utf-8",
          await readFile(join(this.app.folder, "index.html")),
        );
      case "PUT /api/state":
        await this.receive(request);
        return send("application/json", '{"status":"ok"}');
      case `GET /${this.secret}/api/state`:
        return send("application/json", this.stateAsSent);
      case "GET /api/events":
        // Pages listen here for a reset, which never comes: each episode has a new browser context.
        return response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
    }
    // The scripts hold the app's data, so they are not for an agent to open as a page.
    const type = request.headers["sec-fetch-dest"] !== "document" && this.assets.get(path);
    if (!type) return response.writeHead(404, { "content-type": "text/plain" }).end("Not found");
    return send(type, await readFile(join(this.app.folder, path)));
  }

  /** Of two that overlap, the one that began later stands. */
  private async receive(request: IncomingMessage): Promise<void> {
    const put = ++this.puts;
    const sent = await buffer(request);
    const state: unknown = JSON.parse(sent.toString());
    if (!isFields(state)) throw new Error("The state is not an object");
    if (put < this.latestPut) return;
    [this.latestPut, this.state, this.stateAsSent] = [put, state, sent];
    this.changes.emit("state");
  }
}

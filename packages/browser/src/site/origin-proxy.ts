import { once } from "node:events";
import { connect, createServer, type Server, type Socket } from "node:net";
import { TLSSocket } from "node:tls";
import { type SiteAccess, webUrl } from "@tandem/core/environments";
import { PendingWrites } from "./pending-writes.ts";
import { SiteTrust } from "./site-trust.ts";

// SOCKS 5 (RFC 1928). Chromium and Playwright send each message in one piece.
const NO_AUTHENTICATION = Buffer.from([5, 0]);
const CONNECTED = Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
const CONNECT = Buffer.from([5, 1, 0]);
const [IPV4, NAME, IPV6] = [1, 3, 4];
const TLS_HANDSHAKE = 0x16;

/** The host that a request to connect names. Nothing for any other message. */
function hostOf(request: Buffer): string | undefined {
  if (request.indexOf(CONNECT) !== 0) return undefined;
  const [type, address] = [request[CONNECT.length], request.subarray(CONNECT.length + 1, -2)];
  if (type === NAME && address.length === 1 + (address[0] ?? 0))
    return address.toString("latin1", 1);
  if (type === IPV4 && address.length === 4) return address.join(".");
  if (type === IPV6 && address.length === 16)
    return address.toString("hex").match(/.{4}/g)?.join(":");
  return undefined;
}

/**
 * The proxy that carries all of one context's connections. It sits below redirects, frames,
 * workers and sockets, so none of them needs a rule of its own.
 */
export class OriginProxy {
  /** Why an allowed server last failed to answer: the browser sees only a closed connection. */
  lastFailure?: string;
  readonly writes = new PendingWrites();
  /** On the browser's side. */
  private readonly sockets = new Set<Socket>();
  private isConnected = true;
  private readonly server: Server = createServer({ noDelay: true }, (socket) => this.greet(socket));

  private constructor(
    private readonly origins: readonly string[],
    private readonly onBlocked: (origin: string) => void,
    private readonly trust?: SiteTrust,
    private readonly loopbackPort?: number,
  ) {}

  static async open(
    { origins, certificate, loopbackPort }: Omit<SiteAccess, "name">,
    onBlocked: (origin: string) => void,
  ): Promise<OriginProxy> {
    const trust = certificate ? await SiteTrust.of(certificate) : undefined;
    const originProxy = new OriginProxy(origins, onBlocked, trust, loopbackPort);
    await once(originProxy.server.listen(0, "127.0.0.1"), "listening");
    return originProxy;
  }

  /** For Playwright's `proxy`. Chromium would otherwise reach loopback directly. */
  get proxy(): { server: string; bypass: string } {
    const address = this.server.address();
    if (!address || typeof address === "string") throw new Error("The proxy is closed");
    return { server: `socks5://127.0.0.1:${address.port}`, bypass: "<-loopback>" };
  }

  close(): void {
    this.server.close();
    this.disconnect();
  }

  /** Breaks off all that is on its way, and what a page that has been left still sends. */
  disconnect(): void {
    this.isConnected = false;
    for (const socket of this.sockets) socket.destroy();
  }

  reconnect(): void {
    this.isConnected = true;
  }

  private greet(browser: Socket): void {
    if (!this.isConnected) {
      browser.destroy();
      return;
    }
    this.keep(browser).once("data", () => {
      browser.write(NO_AUTHENTICATION);
      browser.once("data", (request: Buffer) => {
        const host = hostOf(request);
        if (host === undefined) {
          browser.destroy();
          return;
        }
        // Only the first bytes tell http from https, so nothing is dialled until they come.
        browser.write(CONNECTED);
        browser.once("data", (first: Buffer) =>
          this.relay(browser, host, request.readUInt16BE(request.length - 2), first),
        );
      });
    });
  }

  private relay(browser: Socket, host: string, port: number, first: Buffer): void {
    const scheme = first[0] === TLS_HANDSHAKE ? "https" : "http";
    const origin = webUrl(`${scheme}://${host.includes(":") ? `[${host}]` : host}:${port}`)?.origin;
    if (origin === undefined || !this.origins.includes(origin)) {
      if (origin !== undefined) this.onBlocked(origin);
      browser.destroy();
      return;
    }
    // Browsers take every name under localhost for loopback, and resolvers may not.
    const name = host.endsWith(".localhost") ? "localhost" : host;
    const trust = scheme === "https" ? this.trust : undefined;
    const { loopbackPort } = this;
    const address = loopbackPort ? { host: "127.0.0.1", port: loopbackPort } : { host: name, port };
    const site = trust?.dial(host, name, port) ?? connect({ ...address, noDelay: true });
    site.on("error", (error: NodeJS.ErrnoException) => {
      const isUntrusted = site instanceof TLSSocket && site.authorizationError;
      const fault = isUntrusted ? "has a certificate that is not trusted" : "did not answer";
      this.lastFailure = `${origin} ${fault} (${error.code ?? error.message})`;
      browser.destroy();
    });
    browser.on("close", () => this.writes.release(site));
    if (trust) {
      const inner = this.keep(trust.answer(browser, first));
      site.once("secureConnect", () => this.writes.relay(inner, site));
    } else this.writes.relay(browser, site, first);
  }

  private keep(socket: Socket): Socket {
    this.sockets.add(socket);
    // A broken connection closes too, and the page is told by the browser.
    return socket.on("error", () => undefined).on("close", () => this.sockets.delete(socket));
  }
}

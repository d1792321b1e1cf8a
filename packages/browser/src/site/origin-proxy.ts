import { once } from "node:events";
import { connect, createServer, type Server, type Socket } from "node:net";
import { TLSSocket } from "node:tls";
import { type SiteAccess, webUrl } from "@tandem/core/environments";
import { SiteTrust } from "./site-trust.ts";

// SOCKS 5 (RFC 1928). Chromium sends each message in one piece, and always names the host.
const NO_AUTHENTICATION = Buffer.from([5, 0]);
const CONNECTED = Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
const CONNECT_BY_NAME = Buffer.from([5, 1, 0, 3]);
const TLS_HANDSHAKE = 0x16;

/**
 * The proxy that carries all of one context's connections. It sits below redirects, frames,
 * workers and sockets, so none of them needs a rule of its own.
 */
export class OriginProxy {
  /** Why an allowed server last failed to answer: the browser sees only a closed connection. */
  lastFailure?: string;
  private readonly sockets = new Set<Socket>();
  private readonly server: Server = createServer({ noDelay: true }, (socket) => this.greet(socket));

  private constructor(
    private readonly origins: readonly string[],
    private readonly onBlocked: (origin: string) => void,
    private readonly trust?: SiteTrust,
  ) {}

  static async open(
    { origins, certificate }: Pick<SiteAccess, "origins" | "certificate">,
    onBlocked: (origin: string) => void,
  ): Promise<OriginProxy> {
    const trust = certificate ? await SiteTrust.of(certificate) : undefined;
    const originProxy = new OriginProxy(origins, onBlocked, trust);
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
    for (const socket of this.sockets) socket.destroy();
  }

  private greet(browser: Socket): void {
    this.keep(browser).once("data", () => {
      browser.write(NO_AUTHENTICATION);
      browser.once("data", (request: Buffer) => {
        const end = CONNECT_BY_NAME.length + 1 + (request[CONNECT_BY_NAME.length] ?? 0);
        if (request.indexOf(CONNECT_BY_NAME) !== 0 || request.length !== end + 2) {
          browser.destroy();
          return;
        }
        const host = request.toString("latin1", CONNECT_BY_NAME.length + 1, end);
        // Only the first bytes tell http from https, so nothing is dialled until they come.
        browser.write(CONNECTED);
        browser.once("data", (first: Buffer) =>
          this.relay(browser, host, request.readUInt16BE(end), first),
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
    const site = this.keep(
      trust?.dial(host, name, port) ?? connect({ host: name, port, noDelay: true }),
    );
    site.on("error", (error: NodeJS.ErrnoException) => {
      const isUntrusted = site instanceof TLSSocket && site.authorizationError;
      const fault = isUntrusted ? "has a certificate that is not trusted" : "did not answer";
      this.lastFailure = `${origin} ${fault} (${error.code ?? error.message})`;
      browser.destroy();
    });
    browser.on("close", () => site.destroy());
    if (trust) {
      const inner = this.keep(trust.answer(browser, first));
      site.once("secureConnect", () => inner.pipe(site).pipe(inner));
    } else {
      site.write(first);
      browser.pipe(site).pipe(browser);
    }
  }

  private keep(socket: Socket): Socket {
    this.sockets.add(socket);
    // A broken connection closes too, and the page is told by the browser.
    return socket.on("error", () => undefined).on("close", () => this.sockets.delete(socket));
  }
}

import { X509Certificate } from "node:crypto";
import { isIP, type Socket } from "node:net";
import {
  checkServerIdentity,
  connect,
  createSecureContext,
  rootCertificates,
  type SecureContext,
  TLSSocket,
} from "node:tls";
import { certificatesIn } from "@tandem/core/environments";
import { proxyIdentity } from "../proxy-key.ts";

/**
 * Chromium cannot trust a certificate for one context alone. So the proxy of a site that has its own
 * verifies each server, and speaks TLS to the browser in its place.
 */
export class SiteTrust {
  private constructor(
    private readonly certificates: X509Certificate[],
    private readonly trusted: SecureContext,
    private readonly identity: SecureContext,
  ) {}

  static async of(pem: string): Promise<SiteTrust> {
    const own = certificatesIn(pem);
    const ca = [...own, ...rootCertificates];
    const trusted = createSecureContext({ ca, allowPartialTrustChain: true });
    return new SiteTrust(
      own.map((each) => new X509Certificate(each)),
      trusted,
      await proxyIdentity(),
    );
  }

  /** Nothing is sent on it unless the server passes. `name` is where `host` is reached. */
  dial(host: string, name: string, port: number): Socket {
    return connect({
      host: name,
      port,
      servername: isIP(host) ? undefined : host,
      secureContext: this.trusted,
      rejectUnauthorized: true,
      // The very certificate that was given needs no name.
      checkServerIdentity: (_, shown) =>
        this.certificates.some(({ raw }) => raw.equals(shown.raw))
          ? undefined
          : checkServerIdentity(host, shown),
    }).setNoDelay();
  }

  /** `hello` is what the browser has sent so far. */
  answer(browser: Socket, hello: Buffer): Socket {
    browser.pause().unshift(hello);
    return new TLSSocket(browser, { isServer: true, secureContext: this.identity });
  }
}

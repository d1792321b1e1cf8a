import { createHash, generateKeyPairSync } from "node:crypto";
import { createSecureContext, type SecureContext } from "node:tls";

// The key with which a site's proxy answers the browser for a server that it has verified itself.
// It never leaves this process, and only the browsers that this process starts trust it.
const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });

/** As Chromium's `--ignore-certificate-errors-spki-list` takes it. */
export const PROXY_KEY_HASH = createHash("sha256")
  .update(publicKey.export({ type: "spki", format: "der" }))
  .digest("base64");

let identity: Promise<SecureContext> | undefined;

export function proxyIdentity(): Promise<SecureContext> {
  identity ??= certify();
  return identity;
}

async function certify(): Promise<SecureContext> {
  // Slow to load, and few sites need it.
  const { generate } = await import("selfsigned");
  const keyPair = {
    publicKey: publicKey.export({ type: "spki", format: "pem" }).toString(),
    privateKey: privateKey.export({ type: "pkcs8", format: "pem" }).toString(),
  };
  const subject = [{ name: "commonName", value: "Tandem" }];
  const { cert } = await generate(subject, { keyPair, keyType: "ec", algorithm: "sha256" });
  return createSecureContext({ cert, key: keyPair.privateKey });
}

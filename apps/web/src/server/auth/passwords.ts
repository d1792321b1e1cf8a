import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";

// 32 MiB of memory a pass. A hash records its own cost, so that this can be raised.
const COST = { N: 2 ** 15, r: 8, p: 3 };
const KEY_BYTES = 32;

function derive(password: string, salt: string, cost: typeof COST): Promise<Buffer> {
  const options = { ...cost, maxmem: 256 * cost.N * cost.r };
  return new Promise((resolve, reject) => {
    scrypt(password.normalize("NFKC"), salt, KEY_BYTES, options, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString("base64url");
  const key = await derive(password, salt, COST);
  return ["scrypt", COST.N, COST.r, COST.p, salt, key.toString("base64url")].join("$");
}

/** Takes as long without a hash, so that timing does not tell which accounts exist. */
export async function verifyPassword(password: string, hash?: string | null): Promise<boolean> {
  const [, N, r, p, salt, key] = hash?.split("$") ?? [];
  if (!salt || !key) {
    await hashPassword(password);
    return false;
  }
  const derived = await derive(password, salt, { N: Number(N), r: Number(r), p: Number(p) });
  return timingSafeEqual(derived, Buffer.from(key, "base64url"));
}

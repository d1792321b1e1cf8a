import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { InputError } from "@tandem/core/common";
import { keptSecret } from "./files.ts";

const CIPHER = "aes-256-gcm";
const FORMAT = "v1";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Encrypts what the database must hold and a dump of it must not give away. */
export class Vault {
  private key: Buffer | undefined;

  /** Without a `secret`, one is made on first use and kept in `file`. */
  constructor(
    private readonly file: string,
    private readonly secret?: string,
  ) {}

  seal(text: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.load(), nonce);
    const body = Buffer.concat([cipher.update(text, "utf8"), cipher.final()]);
    return `${FORMAT}.${Buffer.concat([nonce, cipher.getAuthTag(), body]).toString("base64url")}`;
  }

  /** Throws `InputError` if another key sealed it. */
  open(sealed: string): string {
    const key = this.load();
    const bytes = Buffer.from(sealed.slice(FORMAT.length + 1), "base64url");
    try {
      const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES), {
        authTagLength: TAG_BYTES,
      });
      decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
      const body = bytes.subarray(NONCE_BYTES + TAG_BYTES);
      return Buffer.concat([decipher.update(body), decipher.final()]).toString("utf8");
    } catch {
      throw InputError.at(
        "TANDEM_ENCRYPTION_KEY",
        "a stored secret was encrypted with another key. Set this variable to the contents of secrets/encryption-key in the lab's home, or enter the secret again.",
      );
    }
  }

  /** False where using it would make a new key. */
  hasKey(): boolean {
    return this.secret !== undefined || existsSync(this.file);
  }

  /** Tells keys apart, and does not give one away. */
  fingerprint(): string {
    return Buffer.from(hkdfSync("sha256", this.load(), "", "fingerprint", 16)).toString("hex");
  }

  private load(): Buffer {
    this.key ??= Buffer.from(
      hkdfSync("sha256", this.secret ?? keptSecret(this.file), "", "tandem vault", 32),
    );
    return this.key;
  }
}

import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { Vault } from "./vault.ts";

const folder = mkdtempSync(join(tmpdir(), "tandem-vault-"));
const file = join(folder, "secrets", "key");
afterAll(() => rmSync(folder, { recursive: true }));

test("a secret opens in another process of the home, and on a machine given the key", () => {
  const sealed = new Vault(file).seal("sk-é🔑");
  expect(Buffer.from(sealed.slice(3), "base64url").toString()).not.toContain("sk-");
  expect(new Vault(file).open(sealed)).toBe("sk-é🔑");
  expect(new Vault(join(folder, "none"), readFileSync(file, "utf8")).open(sealed)).toBe("sk-é🔑");
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

test("another key, or a changed secret, is refused with what to do", () => {
  const sealed = new Vault(file).seal("secret");
  expect(() => new Vault(file, "another").open(sealed)).toThrow(/TANDEM_ENCRYPTION_KEY/);
  expect(() => new Vault(file).open(sealed.slice(0, -4))).toThrow(/another key/);
});

import { X509Certificate } from "node:crypto";
import { InputError } from "@tandem/core/common";
import { certificatesIn, type SiteSecrets, siteSecretsSchema } from "@tandem/core/environments";
import type { sites } from "../../schema/sites.ts";
import type { Store } from "../../store.ts";

type Sealed = (typeof sites.$inferSelect)["sealedSecrets"];

const names = siteSecretsSchema.keyof().options;

/** What is left out of `changes` stays, and null removes. */
export function sealSecrets({ vault }: Store, changes: SiteSecrets, before: Sealed = {}): Sealed {
  const sealed = { ...before };
  for (const name of names) {
    if (changes[name] === null) delete sealed[name];
    else if (changes[name] !== undefined) sealed[name] = vault.seal(JSON.stringify(changes[name]));
  }
  return sealed;
}

export function openSecrets({ vault }: Store, sealed: Sealed): SiteSecrets {
  const opened = Object.entries(sealed).map(([name, text]) => [name, JSON.parse(vault.open(text))]);
  return siteSecretsSchema.parse(Object.fromEntries(opened));
}

export function requireReadableCertificate(pem: string | null | undefined): void {
  try {
    for (const each of certificatesIn(pem ?? "")) new X509Certificate(each);
  } catch {
    throw InputError.at("certificate", "is damaged. Copy the whole of the PEM file again.");
  }
}

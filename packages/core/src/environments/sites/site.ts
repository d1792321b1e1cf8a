import { z } from "zod";

const LONGEST_URL = 4_000;

/** Nothing for any scheme but http and https. */
export function webUrl(text: string, base?: string): URL | undefined {
  const url = URL.parse(text, base);
  return url && /^https?:$/.test(url.protocol) ? url : undefined;
}

export function isOnSite(url: string, origins: readonly string[]): boolean {
  const origin = webUrl(url)?.origin;
  return origin !== undefined && origins.includes(origin);
}

export const webUrlSchema = z
  .string()
  .trim()
  .max(LONGEST_URL)
  .refine(
    (text) => webUrl(text) !== undefined && !/[\p{Cc}\p{Cs}]/u.test(text),
    "must be a URL that starts with http:// or https://",
  );

export const originSchema = webUrlSchema
  .refine((text) => !text.includes("*"), "takes no wildcard: list each origin")
  .refine((text) => {
    const url = webUrl(text);
    return !url || url.href === `${url.origin}/`;
  }, "must be an origin, such as https://staging.example.com, with no path, query or password")
  .overwrite((text) => webUrl(text)?.origin ?? text);

/** Cookies and local storage, as Playwright's `storageState` writes them. */
export const signInSchema = z.object({
  cookies: z
    .array(
      z.object({
        name: z.string(),
        value: z.string(),
        domain: z.string().min(1),
        path: z.string().startsWith("/").default("/"),
        expires: z.number().min(-1).default(-1).describe("Seconds since 1970, or -1 for never."),
        httpOnly: z.boolean().default(false),
        secure: z.boolean().default(false),
        sameSite: z.enum(["Strict", "Lax", "None"]).default("Lax"),
      }),
    )
    .default([]),
  origins: z
    .array(
      z.object({
        origin: originSchema,
        localStorage: z.array(z.object({ name: z.string(), value: z.string() })),
      }),
    )
    .default([]),
});
export type SignIn = z.infer<typeof signInSchema>;

/** A browser's state also holds what other sites left in it, which the lab has no use for. */
export function signInFor(origins: readonly string[], state: SignIn): SignIn {
  const hosts = origins.map((origin) => `.${new URL(origin).hostname}`);
  return {
    cookies: state.cookies.filter(({ domain }) =>
      hosts.some((host) => host.endsWith(`.${domain.replace(/^\./, "")}`)),
    ),
    origins: state.origins.filter(({ origin }) => origins.includes(origin)),
  };
}

const credential = z.string().max(1_000);

export const credentialsSchema = z.strictObject({ username: credential, password: credential });
export type Credentials = z.infer<typeof credentialsSchema>;

/** The certificates in a PEM file, each as PEM. */
export function certificatesIn(pem: string): string[] {
  return pem.match(/-----BEGIN CERTIFICATE-----[\sA-Za-z\d+/=]+-----END CERTIFICATE-----/g) ?? [];
}

/** What a browser needs to visit a site. */
export interface SiteAccess {
  name: string;
  origins: readonly string[];
  /** Its origins are served at this port of 127.0.0.1, which then shows in no URL. */
  loopbackPort?: number;
  signInUrl?: string | null;
  signIn?: SignIn;
  /** As PEM. */
  certificate?: string | null;
  basicAuth?: Credentials;
  /** With either of these two, the lab signs in by itself. */
  credentials?: Credentials;
  signInScript?: string;
}

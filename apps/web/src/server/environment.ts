import proxyAddress from "proxy-addr";
import { z } from "zod";

const address = z.url({ protocol: /^https?$/ });
const limit = z.coerce.number("must be a whole number, or 0 for no limit").int().nonnegative();

const proxies = z.string().transform((list, context) => {
  try {
    return proxyAddress.compile(list.trim().split(/[\s,]+/));
  } catch {
    context.addIssue("must list addresses or ranges, such as `loopback, 10.0.0.0/8`");
    return z.NEVER;
  }
});

const environmentSchema = z.object({
  DATABASE_URL: z.string().min(1),
  TANDEM_HOME: z.string().min(1),
  AUTH_SECRET: z.string().min(16),
  /** The address by which people reach the lab, when that is not the one it listens on. */
  TANDEM_PUBLIC_URL: address.optional(),
  /** Tells whether an address is a proxy whose `X-Forwarded-For` is believed. */
  TANDEM_TRUSTED_PROXIES: proxies.optional(),
  TANDEM_API_LIMIT: limit.optional(),
  TANDEM_ANONYMOUS_LIMIT: limit.optional(),
  TANDEM_SIGN_IN_LIMIT: limit.optional(),
  TANDEM_EPISODE_LIMIT: limit.optional(),
  TANDEM_GITHUB_ID: z.string().optional(),
  TANDEM_GITHUB_SECRET: z.string().optional(),
  /** A GitHub Enterprise Server, in place of github.com. */
  TANDEM_GITHUB_URL: address.transform((url) => new URL(url).origin).optional(),
  TANDEM_OIDC_ISSUER: address.optional(),
  TANDEM_OIDC_ID: z.string().optional(),
  TANDEM_OIDC_SECRET: z.string().optional(),
  /** What the button calls the provider. */
  TANDEM_OIDC_NAME: z.string().optional(),
});
export type Environment = z.infer<typeof environmentSchema>;

const setTogether: (keyof Environment)[][] = [
  ["TANDEM_GITHUB_ID", "TANDEM_GITHUB_SECRET"],
  ["TANDEM_OIDC_ISSUER", "TANDEM_OIDC_ID", "TANDEM_OIDC_SECRET"],
];

/** An empty variable counts as unset. */
export function readEnvironment(variables: object = process.env): Environment {
  const given = Object.entries(variables).filter(([, value]) => value !== "");
  const { data, error } = environmentSchema.safeParse(Object.fromEntries(given));
  if (error) {
    const causes = z.prettifyError(error);
    throw new Error(`Start the web app with \`tandem start\`, and check its variables.\n${causes}`);
  }
  for (const names of setTogether) {
    const missing = names.filter((name) => !data[name]);
    if (missing.length > 0 && missing.length < names.length) {
      throw new Error(`Set ${missing.join(" and ")} too: ${names.join(", ")} go together.`);
    }
  }
  return data;
}

import type { Provider } from "next-auth/providers";
import GitHub from "next-auth/providers/github";
import type { Environment } from "../environment.ts";

/** A place besides the lab where members can prove who they are. */
export interface OutsideProvider {
  id: string;
  name: string;
  /** Accounts are kept under this, so that another server's are never taken for them. */
  issuer: string;
  settings: Provider;
}

function gitHub(environment: Environment): OutsideProvider | undefined {
  const { TANDEM_GITHUB_ID: clientId, TANDEM_GITHUB_URL: baseUrl } = environment;
  if (!clientId) return undefined;
  const settings = GitHub({
    clientId,
    clientSecret: environment.TANDEM_GITHUB_SECRET,
    enterprise: { baseUrl },
    checks: ["pkce", "state"],
  });
  return { id: "github", name: "GitHub", issuer: baseUrl ?? "https://github.com", settings };
}

function oidc(environment: Environment): OutsideProvider | undefined {
  const { TANDEM_OIDC_ISSUER: issuer, TANDEM_OIDC_NAME: name = "single sign-on" } = environment;
  if (!issuer) return undefined;
  const settings: Provider = {
    id: "oidc",
    type: "oidc",
    name,
    issuer,
    clientId: environment.TANDEM_OIDC_ID,
    clientSecret: environment.TANDEM_OIDC_SECRET,
    checks: ["pkce", "state", "nonce"],
    // Many providers give the name and the email address only at their userinfo endpoint.
    idToken: false,
  };
  return { id: "oidc", name, issuer, settings };
}

export function outsideProviders(environment: Environment): OutsideProvider[] {
  return [gitHub(environment), oidc(environment)].filter((provider) => provider !== undefined);
}

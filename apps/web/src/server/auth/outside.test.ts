import { users } from "@tandem/db";
import Provider from "oidc-provider";
import { afterAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { listen } from "../testing/listen.ts";
import { ORIGIN, openTestApi } from "../testing/test-api.ts";
import { secretIn, Visitor } from "../testing/visitor.ts";

const api = await openTestApi();
beforeEach(() => api.store.db.delete(users));

// The provider warns of each default that is meant for development only.
for (const level of ["warn", "info"]) vi.spyOn(console, level).mockReturnValue();
const issuer = await listen((request, response) => provider.callback()(request, response));
const provider = new Provider(issuer.url, {
  clients: [
    { client_id: "lab", client_secret: "s", redirect_uris: [`${ORIGIN}/api/auth/callback/oidc`] },
  ],
  claims: { email: ["email"], profile: ["name"] },
  findAccount: (_, sub) => ({
    accountId: sub,
    claims: () => ({ sub, name: `Account ${sub}`, email: `${sub}@example.com` }),
  }),
});

/** Answers as GitHub does for someone who keeps their email address private. */
const gitHub = await listen(({ url }, response) => {
  const { pathname, searchParams } = new URL(url, gitHub.url);
  if (pathname === "/login/oauth/authorize") {
    const answer = new URLSearchParams({ code: "c", state: searchParams.get("state") });
    return response
      .writeHead(302, { location: `${searchParams.get("redirect_uri")}?${answer}` })
      .end();
  }
  const answers = {
    "/login/oauth/access_token": { access_token: "t", token_type: "bearer" },
    "/api/v3/user": { id: 7, login: "helped", name: null, email: null },
    "/api/v3/user/emails": [{ email: "private@example.com", primary: true }],
  };
  response.setHeader("content-type", "application/json").end(JSON.stringify(answers[pathname]));
});
afterAll(() => {
  issuer.close();
  gitHub.close();
});

const lab = {
  store: api.store,
  environment: {
    ...api.environment,
    TANDEM_OIDC_ISSUER: issuer.url,
    TANDEM_OIDC_ID: "lab",
    TANDEM_OIDC_SECRET: "s",
    TANDEM_GITHUB_URL: gitHub.url,
    TANDEM_GITHUB_ID: "lab",
    TANDEM_GITHUB_SECRET: "s",
  },
};

/** Signs in at the provider, and gives the address at which it sends the visitor back. */
async function atProvider(visitor, login, detour) {
  let { address } = await (await visitor.submit("outside", { provider: "oidc", ...detour })).json();
  while (!address.startsWith(ORIGIN)) {
    let response = await visitor.open(address);
    if (response.ok) {
      const [, prompt] = (await response.text()).match(/name="prompt" value="(\w+)"/);
      const body = new URLSearchParams({ prompt, login, password: "any" });
      response = await visitor.open(address, { method: "POST", body });
    }
    address = new URL(response.headers.get("location"), address).href;
  }
  return address;
}

const land = async (visitor, address) =>
  (await visitor.open(address)).headers.get("location").replace(ORIGIN, "");

async function arrive(login, detour, visitor = new Visitor(lab)) {
  const page = await land(visitor, await atProvider(visitor, login, detour));
  return { page, role: await visitor.role(), visitor };
}

const invitation = async () => ({
  purpose: "join",
  secret: await secretIn(api.post("/invitations", { role: "viewer" })),
});
const signIn = { purpose: "sign in", next: "/agents" };
const refused = (notice) => ({
  page: expect.stringContaining(`notice=${notice}`),
  role: undefined,
});

test("only someone with an invitation gets in, and only while they are a member", async () => {
  expect(await arrive("a", signIn)).toMatchObject(refused("uninvited"));
  const invited = await invitation();
  expect(await arrive("a", invited)).toMatchObject({ page: "/", role: "viewer" });
  expect(await arrive("b", invited)).toMatchObject(refused("spent"));
  expect(await arrive("a", signIn)).toMatchObject({ page: "/agents", role: "viewer" });

  const { items } = await api.get("/members");
  expect(items).toMatchObject([{ name: "Account a", email: "a@example.com" }]);
  await api.send(`/members/${items[0].id}`, { method: "DELETE" });
  expect(await arrive("a", signIn)).toMatchObject(refused("uninvited"));
});

test("a visitor's text stays text in the redirect that ends their sign-in", async () => {
  await arrive("a", await invitation());
  const pageFor = async (next) => (await arrive("a", { purpose: "sign in", next })).page;
  expect(await pageFor('/agents?q="a"%0d%0aX-Added:1')).toBe("/agents?q=%22a%22%0d%0aX-Added:1");
  for (const next of ["/agents\r\nX-Added: 1", "/agents\n", "/agents/名前"])
    expect(await pageFor(next)).toBe("/");
  const detour = { provider: "oidc", purpose: "join", secret: "a\r\nX-Added: 1" };
  expect((await new Visitor(lab).submit("outside", detour)).status).toBe(400);
});

test("a member's email address opens nothing until they connect the account", async () => {
  const member = new Visitor(lab);
  const account = { name: "A", email: "a@example.com", password: "a long password" };
  await member.submit("join", { ...account, ...(await invitation()) });
  expect(await arrive("a", signIn)).toMatchObject(refused("uninvited"));
  expect(await arrive("a", await invitation())).toMatchObject(refused("exists"));

  expect((await arrive("a", { purpose: "connect" }, member)).page).toContain("connected");
  expect(await arrive("a", signIn)).toMatchObject({ role: "viewer" });
  await member.submit("disconnect", { provider: "oidc" });
  expect(await arrive("a", signIn)).toMatchObject(refused("uninvited"));
});

test("the way back from the provider works only in the browser that left", async () => {
  const log = vi.spyOn(console, "error").mockReturnValue();
  onTestFinished(() => log.mockRestore());
  const address = await atProvider(new Visitor(lab), "a", await invitation());
  const other = new Visitor(lab);
  await other.submit("outside", { provider: "oidc", ...(await invitation()) });
  expect(await land(other, address)).toContain("notice=failed");
  expect(await other.role()).toBeUndefined();
});

test("someone who joined through GitHub cannot give up their only way in", async () => {
  const { role, visitor } = await arrive("", { ...(await invitation()), provider: "github" });
  expect(role).toBe("viewer");
  const { items } = await api.get("/members");
  expect(items).toMatchObject([{ name: "helped", email: "private@example.com" }]);
  expect((await visitor.submit("disconnect", { provider: "github" })).status).toBe(409);
});

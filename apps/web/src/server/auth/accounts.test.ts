import {
  acceptInvitation,
  createFirstInvitation,
  idempotencyKeys,
  invitations,
  tokens,
  users,
} from "@tandem/db";
import { beforeEach, expect, test } from "vitest";
import { ORIGIN, openTestApi } from "../testing/test-api.ts";
import { secretIn, Visitor } from "../testing/visitor.ts";
import { sessionCookieName } from "./caller.ts";
import { hashPassword, verifyPassword } from "./passwords.ts";
import { returnAddress } from "./return-address.ts";

const api = await openTestApi();
const { store, environment } = api;
beforeEach(() => store.db.delete(users));

const account = { name: "Newcomer", email: "New@example.com", password: "a long password" };
const setRole = (id, role, headers?) =>
  api.send(`/members/${id}`, {
    method: "PUT",
    body: JSON.stringify({ role }),
    ...(headers && { headers }),
  });
const remove = (id) => api.send(`/members/${id}`, { method: "DELETE" });
const postAs = (headers, path, body = {}) =>
  api.send(path, { method: "POST", body: JSON.stringify(body), headers });
const roleOf = async (headers) => (await (await api.send("/me", { headers })).json()).role;
async function tokenBy(headers, token) {
  const answer = await (await postAs(headers, "/tokens", { name: "script", ...token })).json();
  return { ...answer, headers: { authorization: `Bearer ${answer.secret}` } };
}

test("a password matches only its own hash, however its accents were typed", async () => {
  const hash = await hashPassword("caf\u00e9 au lait");
  expect(await verifyPassword("cafe\u0301 au lait", hash)).toBe(true);
  expect(await verifyPassword("cafe au lait", hash)).toBe(false);
  expect(await verifyPassword("", null)).toBe(false);
});

test("an invitation that two people use at once makes one account", async () => {
  const secret = (await createFirstInvitation(store.db)) ?? "";
  const made = await Promise.all(
    ["first", "second"].map((name) =>
      acceptInvitation(store.db, secret, { name, email: `${name}@example.com`, passwordHash: "" }),
    ),
  );
  expect(made.filter(Boolean)).toMatchObject([{ role: "admin" }]);
});

test("an invitation that is revoked or has expired makes no account", async () => {
  const revoked = await (await api.post("/invitations")).json();
  await api.send(`/invitations/${revoked.id}`, { method: "DELETE" });
  const join = (secret) => new Visitor(api).submit("join", { ...account, secret });
  expect((await join(revoked.url.split("/").at(-1))).status).toBe(404);
  const expired = await secretIn(api.post("/invitations"));
  await store.db.update(invitations).set({ expiresAt: new Date(0) });
  expect((await join(expired)).status).toBe(404);
  expect((await api.get("/invitations")).items).toEqual([]);
});

test("a new password, one's own or by an admin's link, ends the other sessions", async () => {
  const [laptop, phone] = [new Visitor(api), new Visitor(api)];
  const secret = await secretIn(api.post("/invitations", { role: "viewer" }));
  await laptop.submit("join", { ...account, secret });
  expect(await laptop.role()).toBe("viewer");

  const [{ id }] = (await api.get("/members")).items;
  const link = await secretIn(api.post(`/members/${id}/password-reset`));
  await phone.submit("reset", { secret: link, password: "the second password" });
  expect([await laptop.role(), await phone.role()]).toEqual([undefined, "viewer"]);
  expect((await laptop.submit("reset", { secret: link, password: "used twice" })).status).toBe(404);

  expect((await laptop.submit("sign-in", account)).status).toBe(401);
  await laptop.submit("sign-in", { email: " new@EXAMPLE.com", password: "the second password" });
  const change = (current) => laptop.submit("password", { current, password: "the third one" });
  expect(await (await change("a guess")).json()).toMatchObject({
    problems: [{ field: "current" }],
  });
  await change("the second password");
  expect([await laptop.role(), await phone.role()]).toEqual(["viewer", undefined]);
});

test("a change of role and a removal reach sessions, tokens and streams at once", async () => {
  const { user, session } = await api.addMember("member");
  const { headers } = await tokenBy(session, {});
  const { id } = await (await postAs(headers, "/experiments", { recipe: "explore" })).json();
  const stream = await api.send(`/experiments/${id}/events`, { headers });

  await setRole(user.id, "viewer");
  expect([await roleOf(session), await roleOf(headers)]).toEqual(["viewer", "viewer"]);
  await remove(user.id);
  expect([await roleOf(session), await roleOf(headers)]).toEqual([undefined, undefined]);
  expect(await stream.text()).toContain("UNAUTHORIZED");
  expect(await api.get(`/experiments/${id}`)).toMatchObject({ status: "queued" });
});

test.each([remove, (id) => setRole(id, "member")])(
  "the links that an admin made go when they do (%#)",
  async (dismiss) => {
    const [leaving, staying] = [await api.addMember("admin"), await api.addMember("admin")];
    const secrets = {
      join: await secretIn(postAs(leaving.session, "/invitations", { role: "admin" })),
      reset: await secretIn(postAs(leaving.session, `/members/${staying.user.id}/password-reset`)),
    };
    await dismiss(leaving.user.id);
    for (const [form, secret] of Object.entries(secrets)) {
      expect((await new Visitor(api).submit(form, { ...account, secret })).status).toBe(404);
    }
  },
);

test("the last admin stays, even when two are dismissed at once", async () => {
  const [first, second] = [await api.addMember("admin"), await api.addMember("admin")];
  const answers = await Promise.all([remove(first.user.id), setRole(second.user.id, "viewer")]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
  const last = (await api.get("/members")).items.find(({ role }) => role === "admin");
  expect((await remove(last.id.toUpperCase())).status).toBe(409);
  expect((await setRole(last.id, "member")).status).toBe(409);
});

test("a token is its owner's and the admins' to revoke", async () => {
  const [owner, other] = [await api.addMember("viewer"), await api.addMember("member")];
  const listOf = async (headers) => (await (await api.send("/tokens", { headers })).json()).items;
  for (const allowed of [owner.session, (await api.addMember("admin")).session]) {
    const { id, headers } = await tokenBy(owner.session, { scope: "read" });
    expect(await listOf(allowed)).toContainEqual(expect.objectContaining({ id, scope: "read" }));
    expect(await listOf(other.session)).toEqual([]);
    const revoke = (headers) => api.send(`/tokens/${id}`, { method: "DELETE", headers });
    expect((await revoke(other.session)).status).toBe(404);
    expect((await revoke(allowed)).status).toBe(200);
    expect(await roleOf(headers)).toBeUndefined();
  }
});

test("the tokens and links that a token made are revoked with it", async () => {
  const { session, user } = await api.addMember("admin");
  const [leaked, other] = [await tokenBy(session, { scope: "full" }), await tokenBy(session, {})];
  const child = await tokenBy(leaked.headers, { scope: "full" });
  const grandchild = await tokenBy(child.headers, {});
  const secrets = {
    join: await secretIn(postAs(leaked.headers, "/invitations")),
    reset: await secretIn(postAs(child.headers, `/members/${user.id}/password-reset`)),
  };
  const roles = () => Promise.all([child, grandchild, other].map(({ headers }) => roleOf(headers)));
  expect(await roles()).toEqual(["admin", "member", "member"]);
  await api.send(`/tokens/${leaked.id}`, { method: "DELETE" });
  expect(await roles()).toEqual([undefined, undefined, "member"]);
  for (const [form, secret] of Object.entries(secrets)) {
    expect((await new Visitor(api).submit(form, { ...account, secret })).status).toBe(404);
  }
});

test("a token cannot make one that outlives it", async () => {
  const { session } = await api.addMember("member");
  const expiresAt = new Date(Date.now() + 3_600_000).toISOString();
  const { headers } = await tokenBy(session, { scope: "full", expiresAt });
  expect(await tokenBy(headers, {})).toMatchObject({ scope: "write", expiresAt });
  for (const asked of [null, "2999-01-01T00:00:00Z", "2001-01-01T00:00:00Z"]) {
    const refusal = await tokenBy(headers, { expiresAt: asked });
    expect(refusal).toMatchObject({ problems: [{ field: "expiresAt" }] });
  }
});

test("no secret is readable in the database, even when kept for a repeat", async () => {
  const create = async () =>
    (await api.post("/tokens", { name: "retried" }, { "idempotency-key": "token" })).json();
  const { secret } = await create();
  expect(await create()).toMatchObject({ secret });
  const invited = await secretIn(api.post("/invitations"));
  const tables = [tokens, invitations, idempotencyKeys];
  const stored = JSON.stringify(await Promise.all(tables.map((it) => store.db.select().from(it))));
  expect(stored).not.toMatch(new RegExp(`${secret}|${invited}`));
});

test("sessions and account forms work from the lab's own pages only", async () => {
  const { session } = await api.addMember("member");
  expect(await roleOf({ ...session, origin: ORIGIN })).toBe("member");
  const elsewhere = { origin: "http://127.0.0.1:3001" };
  expect(await roleOf({ ...session, ...elsewhere })).toBeUndefined();
  expect((await new Visitor(api, elsewhere).submit("sign-in", account)).status).toBe(403);
});

test("signing in leads back only to the lab's own pages", () => {
  expect(returnAddress("/agents/first?x=1")).toBe("/agents/first?x=1");
  for (const elsewhere of ["//example.com", "/\\example.com", "https://example.com", "/a\nb"]) {
    expect(returnAddress(elsewhere)).toBe("/");
  }
});

test("labs in different homes use different cookies", () => {
  const other = { ...environment, TANDEM_HOME: "another" };
  expect(sessionCookieName(other)).not.toBe(sessionCookieName(environment));
});

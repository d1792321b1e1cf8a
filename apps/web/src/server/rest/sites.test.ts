import { rootCertificates } from "node:tls";
import { accessTo, findExperiment, findSite, recordVisit, saveWorkerSuite } from "@tandem/db";
import { describe, expect, it } from "vitest";
import { openTestApi } from "../testing/test-api.ts";

const api = await openTestApi();
const { db } = api.store;
const post = async (path, body) => (await api.post(path, body)).json();
const patch = (path, body) => api.send(path, { method: "PATCH", body: JSON.stringify(body) });

const shop = { name: "shop", origins: ["https://Shop.example/"] };
const { id } = await post("/sites", shop);

describe("sites", () => {
  it.each(["file:///", "https://shop.example/cart", "https://*.example", "shop.example"])(
    "refuses the origin %s",
    async (origin) => {
      const { problems } = await post("/sites", { name: "other", origins: [origin] });
      expect(problems[0].field).toBe("origins[0]");
    },
  );

  it("takes the same site twice, but no other under its name", async () => {
    expect(await post("/sites", shop)).toMatchObject({ id, origins: ["https://shop.example"] });
    expect(
      (await post("/sites", { ...shop, origins: ["https://b.example"] })).problems[0].field,
    ).toBe("name");
  });

  it("holds writes unless it is disposable, or an admin has said otherwise since", async () => {
    const approvalAfter = async (changes) =>
      (await (await patch("/sites/lab", changes)).json()).approval;
    expect((await api.get("/sites/shop")).approval).toBe("writes");
    const lab = { name: "lab", origins: ["https://lab.example"], disposable: true };
    expect((await post("/sites", lab)).approval).toBe("none");
    expect(await approvalAfter({ disposable: false })).toBe("writes");
    expect(await approvalAfter({ approval: "none" })).toBe("none");
    expect(await approvalAfter({ disposable: false })).toBe("none");
    expect(await approvalAfter({ disposable: true, approval: "writes" })).toBe("writes");
  });

  it("keeps its rules when a client that knows none of them adds or changes it", async () => {
    const old = { origins: ["https://bank.example"], disposable: false, signInUrl: null };
    const forbidden = { controls: ["Log out"], urls: [] };
    const rules = { approval: "none", readOnlyUrls: ["/search"], forbidden };
    await post("/sites", { name: "bank", ...old, ...rules });
    expect(await post("/sites", { name: "bank", ...old })).toMatchObject(rules);
    expect(await (await patch("/sites/bank", old)).json()).toMatchObject(rules);
  });

  it("keeps only the site's part of a sign-in, sealed, and renews it", async () => {
    const cookies = (value) =>
      ["shop.example", "bank.example"].map((domain) => ({ name: "key", value, domain }));
    await post("/sites/shop/sign-in", { state: { cookies: cookies("first-secret") } });
    const site = await findSite(db, id);
    expect(JSON.stringify([site, await api.get("/sites")])).not.toContain("first-secret");
    expect(accessTo(api.store, site).signIn.cookies).toMatchObject([
      { value: "first-secret", domain: "shop.example" },
    ]);

    await recordVisit(api.store, site, { blocked: [], signInExpired: true });
    expect((await api.get("/sites/shop")).signInExpiredAt).not.toBeNull();
    await post("/sites/shop/sign-in", { state: { cookies: cookies("second-secret") } });
    await recordVisit(api.store, site, { blocked: [], signInExpired: true });
    expect((await api.get("/sites/shop")).signInExpiredAt).toBeNull();
  });

  const stage = { name: "stage", origins: ["https://stage.example"] };
  const secrets = {
    basicAuth: { username: "qa", password: "hidden-1" },
    credentials: { username: "ada", password: "hidden-2" },
    signInScript: "go('hidden-3')",
  };

  it("keeps a site's secrets sealed until they are removed, and gives out only their names", async () => {
    const added = await post("/sites", { ...stage, ...secrets });
    expect(added.secrets).toEqual(Object.keys(secrets));
    await patch("/sites/stage", { disposable: true });
    const site = await findSite(db, "stage");
    expect(JSON.stringify([added, site, await api.get("/sites")])).not.toContain("hidden-");
    expect(accessTo(api.store, site)).toMatchObject(secrets);
    await patch("/sites/stage", { basicAuth: null });
    expect((await api.get("/sites/stage")).secrets).toEqual(["credentials", "signInScript"]);
  });

  it.each([
    ["credentials", { signInUrl: "https://other.example/login" }],
    ["credentials", { signInScript: "document.title = password" }],
    ["certificate", { certificate: "stage.pem" }],
    [
      "certificate",
      { certificate: "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----" },
    ],
    ["certificate", { certificate: `${rootCertificates[0]}\n-----BEGIN PRIVATE KEY-----` }],
  ])(
    "finds fault with %s in a change that would leak or could not work (%#)",
    async (field, changes) => {
      expect((await (await patch("/sites/stage", changes)).json()).problems[0].field).toBe(field);
    },
  );

  it("keeps a sign-in that a browser has renewed, unless the credentials have changed since", async () => {
    const renewal = (value) => ({
      blocked: [],
      signInExpired: false,
      renewedSignIn: { cookies: [{ name: "key", value, domain: "stage.example" }], origins: [] },
    });
    await recordVisit(api.store, await findSite(db, "stage"), renewal("fresh"));
    const site = await findSite(db, "stage");
    await patch("/sites/stage", { credentials: { username: "bo", password: "new" } });
    await recordVisit(api.store, site, renewal("stale"));
    const { signIn } = accessTo(api.store, await findSite(db, "stage"));
    expect(signIn.cookies).toMatchObject([{ value: "fresh" }]);
  });

  it("lists blocked origins until they are allowed", async () => {
    const visit = {
      blocked: [{ origin: "https://cdn.example", requests: 2 }],
      signInExpired: false,
    };
    for (const each of [visit, visit]) await recordVisit(api.store, await findSite(db, id), each);
    expect((await api.get("/sites/shop/blocked")).items).toMatchObject([{ requests: 4 }]);
    await patch("/sites/shop", { origins: ["https://shop.example", "https://cdn.example"] });
    expect((await api.get("/sites/shop/blocked")).items).toEqual([]);
  });
});

describe("own suites", () => {
  const task = (name) => ({ name, instruction: name, check: { urlIncludes: name } });
  const suite = (...names) => ({ name: "shop", site: "shop", tasks: names.map(task) });

  it("explores only a disposable site, and pins the version that was submitted", async () => {
    const first = await post("/suites", suite("buy"));
    const explore = { recipe: "explore", suite: "shop" };
    for (const document of [explore, { recipe: "co-epg", reference: { suite: "shop" } }])
      expect((await post("/experiments", document)).message).toContain("not declared disposable");
    await patch("/sites/shop", { disposable: true });
    const run = await post("/experiments", explore);

    const second = await post("/suites", suite("buy", "sell"));
    expect(second.tasks[0]).toBe(first.tasks[0]);
    expect((await api.get("/suites/shop")).hash).toBe(second.hash);
    expect((await api.get(`/suites/${first.hash}`)).tasks).toEqual(first.tasks);
    expect((await findExperiment(db, run.id)).inputs.suites).toEqual([["shop", first.hash]]);
  });

  it("calls a worker's suite superseded only once it has changed", async () => {
    const inn = {
      name: "apps/inn",
      tasks: ["app/inn/enter"],
      protocol: "final-state",
      maxSteps: 9,
    };
    await saveWorkerSuite(db, { ...inn, version: "1" });
    const run = await post("/experiments", { recipe: "explore", suite: inn.name });
    const pins = async () => (await api.get(`/experiments/${run.id}/pins`)).pins;
    expect(await pins()).toMatchObject([{ superseded: false }]);
    await saveWorkerSuite(db, { ...inn, version: "2" });
    expect(await pins()).toMatchObject([{ superseded: true }]);
  });

  it("names the nearest site or suite", async () => {
    expect((await post("/suites", { ...suite("buy"), site: "shp" })).message).toContain('"shop"');
    expect((await post("/experiments", { recipe: "explore", suite: "shp" })).message).toContain(
      '"shop"',
    );
  });
});

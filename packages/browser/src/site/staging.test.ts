import { once } from "node:events";
import { createServer } from "node:https";
import { text } from "node:stream/consumers";
import { generate } from "selfsigned";
import { describe, expect, it, onTestFinished } from "vitest";
import { redirect, startServer } from "../testing/server.ts";
import { HEAD, testSite } from "../testing/visit.ts";

const { home, open } = await testSite();
const neighbour = await startServer();
const site = { name: "staging", origins: [home.origin, neighbour.origin] };

describe("basic authentication", () => {
  const guarded =
    (html) =>
    (response, { headers }) =>
      headers.authorization === `Basic ${Buffer.from("qa:pä:ss").toString("base64")}`
        ? response.writeHead(200, { "content-type": "text/html" }).end(`${HEAD}${html}`)
        : response.writeHead(401, { "www-authenticate": 'Basic realm="qa"' }).end("No");
  const basicAuth = { username: "qa", password: "pä:ss" };
  const start = home.serve(
    guarded(`<iframe src="${neighbour.serve(guarded("Framed"))}"></iframe>
      <button onclick="fetch('', { method: 'POST' }).then(({ status }) => say(status))">Ship</button>`),
  );

  it.each([
    ["a site", undefined],
    ["a site that holds writes", { readOnlyUrls: [], review: async () => true }],
  ])("opens each origin of %s", async (_, writes) => {
    const page = await open(start, { site: { ...site, basicAuth }, writes });
    await page.sees("Framed");
    await page.click("Ship");
    expect(page.shows("200")).toBe(true);
  });

  it("is named when it is missing or wrong", async () => {
    await expect(open(start, { site })).rejects.toThrow('"staging" needs the setting basicAuth');
    const wrong = { ...site, basicAuth: { ...basicAuth, password: "guess" } };
    await expect(open(start, { site: wrong })).rejects.toThrow('"staging" refused its basicAuth');
  });
});

describe("a site's own certificate", async () => {
  const make = (value, extensions, ca) =>
    generate([{ name: "commonName", value }], {
      keyType: "ec",
      algorithm: "sha256",
      extensions,
      ca,
    });
  const forAddress = (ip) => [{ name: "subjectAltName", altNames: [{ type: 7, ip }] }];
  const issuer = await make("Office", [{ name: "basicConstraints", cA: true }]);
  const ca = { key: issuer.private, cert: issuer.cert };
  const [own, issued, misnamed] = await Promise.all([
    make("own", forAddress("192.0.2.1")),
    make("issued", forAddress("127.0.0.1"), ca),
    make("misnamed", forAddress("192.0.2.1"), ca),
  ]);

  async function visit({ private: key, cert }, certificate) {
    const paths = [];
    const server = createServer({ key, cert }, ({ url }, response) => {
      paths.push(url);
      const type = url === "/" ? "text/html" : "text/javascript";
      const html = `${HEAD}<button onclick="navigator.serviceWorker.register('/w.js').then(() => say('Shipped'))">Ship</button>`;
      response.writeHead(200, { "content-type": type }).end(url === "/" ? html : "");
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    const origin = `https://127.0.0.1:${server.address().port}`;
    const opening = open(origin, { site: { name: "tls", origins: [origin], certificate } });
    return { page: await opening.catch((error) => error), paths };
  }

  it.each([
    ["itself, whatever its name", own, own],
    ["its issuer", issued, issuer],
    ["itself, without its issuer", issued, issued],
  ])("is trusted by %s", async (_, served, given) => {
    const { page } = await visit(served, given.cert);
    await page.click("Ship");
    await page.sees("Shipped");
  });

  it.each([
    ["another is given", issued, own, /certificate that is not trusted/],
    ["it was issued for another name", misnamed, issuer, /not trusted \(ERR_TLS_CERT_ALTNAME/],
    [
      "only another site was given it",
      issued,
      undefined,
      /ERR_CERT_AUTHORITY_INVALID.*its settings/,
    ],
  ])("gets no request if %s", async (_, served, given, cause) => {
    const { page, paths } = await visit(served, given?.cert);
    expect([page.message, paths]).toEqual([expect.stringMatching(cause), []]);
  });
});

describe("a sign-in that the lab renews", () => {
  const credentials = { username: "ada@example.com", password: "open sesame" };
  let token = 0;
  const signIn = home.serve(async (response, request) => {
    const { user, pass } = Object.fromEntries(new URLSearchParams(await text(request)));
    const isRight = user === credentials.username && pass === credentials.password;
    if (isRight) response.setHeader("set-cookie", `token=${++token}`);
    redirect(isRight ? start : forms["one form"])(response);
  });
  const start = home.serve((response, { headers }) =>
    headers.cookie === `token=${token}` ? response.end("Inbox") : response.writeHead(401).end("No"),
  );
  const send = `fetch('${signIn}', { method: 'POST', body: new URLSearchParams({ user: user.value, pass: pass.value }) })`;
  const forms = {
    "one form": home.serve(`<input type="text" placeholder="Search">
      <form method="post" action="${signIn}"><input name="user"><input name="pass" type="password"><button>Go</button></form>`),
    "a form that asks for the name first":
      home.serve(`<form onsubmit="hidden = true; second.hidden = false; return false">
      <input id="user" type="email"></form><form id="second" hidden onsubmit="${send}.then(() => this.remove()); return false">
      <input id="pass" type="password"></form>`),
    "fields with no form":
      home.serve(`<input id="user"><input id="pass" type="password"><button aria-label="Show"></button>
      <button onclick="${send}.then(() => { location = '${start}' })">Sign in</button>`),
  };
  const stale = { cookies: [{ name: "token", value: "old", url: home.origin }], origins: [] };

  it.each(Object.keys(forms))("is made through %s, and then serves", async (form) => {
    const renewing = { ...site, signInUrl: forms[form], credentials };
    const first = await open(start, { site: renewing });
    expect(first.texts).toEqual(["Inbox"]);
    const second = await open(start, {
      site: { ...renewing, signIn: first.session.renewedSignIn },
    });
    expect([second.texts, second.session.renewedSignIn]).toEqual([["Inbox"], undefined]);
  });

  it("replaces one that has expired where the form is shown in the page's place", async () => {
    const form = `<input id="user"><input id="pass" type="password">
      <button onclick="${send}.then(() => location.reload())">Sign in</button>`;
    const front = home.serve((response, { headers }) =>
      response
        .writeHead(200, { "content-type": "text/html" })
        .end(headers.cookie === `token=${token}` ? "Inbox" : form),
    );
    const page = await open(front, {
      site: { ...site, signIn: stale, signInUrl: front, credentials },
    });
    expect(page.texts).toEqual(["Inbox"]);
  });

  it("replaces one that has expired by a script, though writes are held and its address is forbidden", async () => {
    const signInScript = `localStorage.who = username;
      await fetch("${signIn}", { method: "POST", body: new URLSearchParams({ user: username, pass: password }) })`;
    const page = await open(start, {
      site: { ...site, signIn: stale, signInUrl: forms["one form"], credentials, signInScript },
      forbidden: { controls: [], urls: [signIn] },
      writes: { readOnlyUrls: [], review: async () => false },
    });
    expect(page.texts).toEqual(["Inbox"]);
    expect(await page.session.tab.page.evaluate("localStorage.who")).toBe(credentials.username);
  });

  it.each([
    ["throw new TypeError(password)", "its script failed with TypeError."],
    ["document.title = 'Nothing'", "the site turned the new sign-in away."],
  ])("says why it failed, and no secret: %s", async (signInScript, cause) => {
    const failing = { ...site, signInUrl: forms["one form"], credentials, signInScript };
    const { message } = await open(start, { site: failing }).catch((error) => error);
    expect(message).toContain(`could not sign in to the site "staging": ${cause}`);
    expect(message).not.toContain(credentials.password);
  });
});

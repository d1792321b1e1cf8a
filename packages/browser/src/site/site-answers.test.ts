import { EnvironmentError, PageError } from "@tandem/core/environments";
import { afterAll, afterEach, describe, expect, it } from "vitest";
import { startServer } from "../testing/server.ts";
import { named, testChromium } from "../testing/setup.ts";
import { SiteSession } from "./session.ts";

const chromium = testChromium();
const home = await startServer();
const site = { name: "home", origins: [home.origin] };

let session: SiteSession;
afterEach(() => session.close());
afterAll(() => chromium.close());

const answering = (status, body) =>
  home.serve((response) => response.writeHead(status, { "content-type": "text/html" }).end(body));
const [badGateway, bare, crashed] = [
  answering(502, "<h1>Bad Gateway</h1>"),
  answering(503),
  answering(500, "Oops"),
];

async function openAndPress(url) {
  session = await SiteSession.start(chromium, { site });
  const screen = await session.open(url);
  return session.step({ type: "click", element: named(screen, "Go").id });
}

describe("a site that fails", () => {
  it.each([
    ["its start page", badGateway, `${badGateway} answered 502`],
    [
      "the data of an empty start page",
      home.serve(`<script>fetch("${bare}")</script>`),
      `${bare} answered 503`,
    ],
    ["a later page", home.serve(`<a href="${crashed}">Go</a>`), `${crashed} answered 500`],
    ["a later page, with no body", home.serve(`<a href="${bare}">Go</a>`), `${bare} answered 503`],
    [
      "an action's request",
      home.serve(`<button onclick="fetch('${badGateway}')">Go</button>`),
      `${badGateway} answered 502`,
    ],
  ])("on %s is the environment's failure", async (_, url, cause) => {
    const failure = await openAndPress(url).catch((error) => error);
    expect(failure).toBeInstanceOf(EnvironmentError);
    expect(failure).not.toBeInstanceOf(PageError);
    expect(failure.message).toBe(`The site failed: ${cause}`);
  });

  it("is not one whose widget is down, or that has no such page", async () => {
    const missing = answering(404, "No such page");
    await openAndPress(
      home.serve(`<img src="${bare}"><script>const poll = () => fetch("${badGateway}"); poll()</script>
        <button onclick="poll().then(() => setTimeout(() => { location = '${missing}' }))">Go</button>`),
    );
    expect(session.passes({ textVisible: "No such page" })).toBe(true);
  });
});

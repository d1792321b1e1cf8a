import { describe, expect, it } from "vitest";
import { redirect, startServer } from "../testing/server.ts";
import { HEAD, testSite } from "../testing/visit.ts";

const { home, friend, visit } = await testSite();
const stranger = await startServer();
const alone = { forbidden: { controls: [], urls: ["/admin"] } };

describe.each([
  ["in a shared browser", {}],
  ["in a browser of its own", alone],
])("a new window %s", (_, options) => {
  it.each([
    ["its own", home],
    ["another", friend],
  ])("from %s origin hands a choice to its opener, which is as it was left", async (_, server) => {
    const picker = server.serve(
      `<button onclick="opener.postMessage('Teal', '*'); window.close()">Teal</button>`,
    );
    const page = await visit(
      `<input id="item" title="Item"><button onclick="window.open('${picker}', 'colours', 'width=300,height=200')">Colour</button>
      <script>onmessage = ({ data }) => say(data + " " + item.value)</script>`,
      options,
    );
    await page.type("Item", "scarf");
    await page.click("Colour");
    expect(page.texts).toEqual(["Teal"]);
    expect(await page.session.tab.page.evaluate("innerWidth")).toBe(1280);
    await page.click("Teal");
    await page.sees("Teal scarf");
  });

  it("is followed from a link, and closed by going back", async () => {
    const terms = home.serve(`${HEAD}<button onclick="say('Agreed')">Agree</button>`);
    const page = await visit(`<a href="${terms}" target="_blank">Terms</a>`, options);
    await page.click("Terms");
    await page.click("Agree");
    expect(page.session.passes({ urlIncludes: terms, textVisible: "Agreed" })).toBe(true);
    await page.act({ type: "back" });
    expect(page.texts).toEqual(["Terms"]);
  });

  it("is refused if it leads off the site", async () => {
    const page = await visit(
      `<a href="${stranger.origin}" target="_blank">Away</a>
      <a href="${home.serve(redirect(stranger.origin))}" target="_blank">Round</a>`,
      options,
    );
    for (const name of ["Away", "Round"]) {
      const refusal = await page.attempt({ type: "click", element: page.find(name).id });
      expect(refusal).toBe(`${stranger.origin} is not one of the site's origins`);
      expect(page.texts).toEqual(["Away", "Round"]);
    }
    expect(stranger.seen.connections).toBe(0);
  });

  it("leaves its opener on the screen if it is a download", async () => {
    const file = home.serve((response) =>
      response.writeHead(200, { "content-disposition": "attachment; filename=a.csv" }).end("1,2"),
    );
    const page = await visit(`<a href="${file}" target="_blank">Export</a>`, options);
    await page.click("Export");
    expect(page.texts).toEqual(["Export", "Downloaded a.csv"]);
  });
});

describe("a pop-up", () => {
  it("is shown once its opener has filled it", async () => {
    const page = await visit(`<button onclick="side = window.open()">Open</button>
      <button onclick="side.document.write('<button onclick=window.close()>Done</button>'); side.document.close()">Write</button>
      <button onclick="side.location = '${home.serve("Invoice")}'">Send</button>`);
    await page.click("Open");
    await page.click("Write");
    await page.click("Done");
    await page.click("Open");
    await page.click("Send");
    await page.sees("Invoice");
  });

  it("may close as it loads, or once its form is sent", async () => {
    const done = home.serve(`<script>opener.say("Linked"); window.close()</script>`);
    const form = home.serve(`<form method="post" action="${done}"><button>Allow</button></form>`);
    const page = await visit(`<button onclick="window.open('${done}')">Again</button>
      <button onclick="window.open('${form}')">Link</button>`);
    await page.click("Link");
    await page.click("Allow");
    await page.click("Again");
    expect(page.texts).toEqual(["Again", "Link", "Linked", "Linked"]);
  });

  it("may ask a question, and open a window of its own", async () => {
    const last = home.serve(
      `<button onclick="confirm('Finish?') && window.close()">Finish</button>`,
    );
    const middle = home.serve(`<button onclick="window.open('${last}')">Deeper</button>`);
    const page = await visit(`<button onclick="window.open('${middle}')">Open</button>`);
    for (const name of ["Open", "Deeper", "Finish", "OK"]) await page.click(name);
    expect(page.texts).toEqual(["Deeper"]);
  });

  it("is the site's failure if its page is", async () => {
    const broken = home.serve((response) => response.writeHead(500).end("Oops"));
    const page = await visit(`<a href="${broken}" target="_blank">Open</a>`);
    await expect(page.click("Open")).rejects.toThrow(/The site failed: .* answered 500/);
  });
});

import { describe, expect, it } from "vitest";
import { HEAD, testSite } from "../testing/visit.ts";

const { home, friend, visit } = await testSite();

describe("a download", () => {
  const file = home.serve((response) =>
    response
      .writeHead(200, { "content-disposition": "attachment; filename=may.csv" })
      .end("rent,900"),
  );
  const made = `Object.assign(document.createElement('a'), { download: 'may.csv',
    href: window.URL.createObjectURL(new Blob(['rent,900'])) }).click()`;

  it.each([
    ["a link", `<a href="${file}">Get</a>`],
    ["a link that names it", `<a href="data:text/csv,rent,900" download="may.csv">Get</a>`],
    ["a form", `<form method="post" action="${file}"><button>Get</button></form>`],
    ["a script", `<button onclick="${made}">Get</button>`],
  ])("from %s is kept, can be checked, and ends nothing", async (_, html) => {
    const saveDownload = async (name, bytes) => `${name}=${bytes}`;
    const page = await visit(`${html}<button onclick="say('Filed')">File</button>`, {
      saveDownload,
    });
    const has = (download) => page.session.passes({ download });
    expect(has({})).toBe(false);
    await page.click("Get");
    expect(page.texts).toContain("Downloaded may.csv");
    await page.click("File");
    expect(page.shows("Filed")).toBe(true);
    expect(page.screen.downloads).toEqual([{ name: "may.csv", size: 8, file: "may.csv=rent,900" }]);
    expect(has({ nameIncludes: ".csv", textIncludes: "rent,900" })).toBe(true);
    expect([has({ nameIncludes: "june" }), has({ textIncludes: "901" })]).toEqual([false, false]);
  });

  it("may be a PDF, or a blob in a new window", async () => {
    const pdf = home.serve(
      (response) => response.writeHead(200, { "content-type": "application/pdf" }).end("%PDF-1.4"),
      "/bill.pdf",
    );
    const page = await visit(`<a href="${pdf}">Bill</a><button onclick="window.open(
      window.URL.createObjectURL(new Blob(['1,2'], { type: 'text/csv' })))">Rows</button>`);
    await page.click("Bill");
    await page.click("Rows");
    expect(page.screen.downloads).toMatchObject([{ name: "bill.pdf" }, { size: 3 }]);
  });

  it("that breaks off passes no check", async () => {
    const broken = home.serve((response) => {
      response.writeHead(200, {
        "content-disposition": "attachment; filename=b.zip",
        "content-length": 99_999,
      });
      response.write("x".repeat(5_000), () => setTimeout(() => response.destroy(), 50));
    });
    const page = await visit("");
    await page.act({ type: "navigate", text: broken });
    await page.sees("Could not download b.zip");
    expect(page.session.passes({ download: {} })).toBe(false);
  });

  it("is not fetched from a forbidden address", async () => {
    const forbidden = { controls: [], urls: ["/payroll"] };
    const page = await visit(`<a href="/payroll.csv" download>Get</a>`, { forbidden });
    await page.attempt({ type: "click", element: page.find("Get").id });
    expect(home.seen.paths).not.toContain("/payroll.csv");
    expect(page.screen.downloads).toBeUndefined();
  });
});

describe("an upload", () => {
  const files = { "note.txt": "Lunch 9.80", "dot.png": { base64: btoa("PNG") } };
  const telling = `<script>async function tell({ target }) {
    for (const file of target.files) say([file.name, file.type, await file.text()].join(" "));
  }</script>`;
  const input = `<input type="file" title="Attach" onchange="tell(event)">`;

  it.each([
    ["a file input", input],
    [
      "the label of a hidden one",
      `<label>Attach<input type="file" hidden onchange="tell(event)"></label>`,
    ],
    [
      "a button that makes its own",
      `<button onclick="Object.assign(document.createElement('input'), { type: 'file', onchange: tell }).click()">Attach</button>`,
    ],
    [
      "a button under a clear one",
      `<button>Attach</button><input type="file" onchange="tell(event)" style="position: fixed; inset: 0; height: 50px; opacity: 0">`,
    ],
    [
      "a frame of another site",
      `<iframe src="${friend.serve(`${HEAD}${telling}${input}`)}"></iframe>`,
    ],
  ])("is a name typed into %s", async (_, html) => {
    const page = await visit(`${telling}${html}`, { files });
    await page.sees("Attach");
    await page.type("Attach", "note.txt");
    await page.sees("note.txt text/plain Lunch 9.80");
  });

  it("may follow a press, and have several files", async () => {
    const page = await visit(`${telling}${input.replace("type", "multiple type")}`, { files });
    await page.point("Attach");
    expect(page.texts).toContain("A file chooser is open. Type one of: note.txt, dot.png");
    await page.act({ type: "type", text: "note.txt, dot.png" });
    await page.sees("dot.png image/png PNG");
  });

  it("says what is wrong, and leaves a name in a text field alone", async () => {
    const page = await visit(`${input}<input title="Name"><p>Plain</p>`, { files });
    const type = (name, text) => page.attempt({ type: "type", element: page.find(name).id, text });
    expect(await type("Attach", "/etc/passwd")).toBe(
      'There is no file "/etc/passwd". Type one of: note.txt, dot.png',
    );
    expect(await type("Attach", "note.txt,dot.png")).toBe("The target takes one file only");
    expect(await type("Plain", "note.txt")).toMatch(/opened no file chooser/);
    await page.type("Name", "note.txt");
    expect(page.find("Name").value).toBe("note.txt");
  });
});

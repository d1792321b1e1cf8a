import { afterAll, expect, it } from "vitest";
import { SiteSession } from "../site/session.ts";
import { named, testChromium } from "../testing/setup.ts";
import { startSite } from "../testing/site.ts";

const chromium = testChromium();
const site = await startSite("127.0.0.1");
const { origin } = new URL(site.serve(""));
const session = await SiteSession.start(chromium, { site: { name: "test", origins: [origin] } });

afterAll(async () => {
  await session.close();
  await chromium.close();
  site.close();
});

const show = (html) => session.open(site.serve(html));
const withRole = ({ elements }, wanted) => elements.filter(({ role }) => role === wanted);
const labels = (screen, role = "textbox") => withRole(screen, role).map(({ label }) => label);

it("gives controls their accessible names, and keeps a tooltip apart", async () => {
  const screen = await show(`<a href="#">Add order</a>
    <label for="q"><img alt="Search" width="9" height="9"></label><input id="q" placeholder="PO-1">
    <i id="a" hidden>Billing</i><i id="b">city</i><input aria-labelledby="a b"><input placeholder="Zip">
    <button><svg width="9" height="9"><title>Close</title></svg></button>
    <button title="For good">Delete<span style="position:absolute;left:-999px"> Ada</span></button>
    <style>#icon::before { content: "\\e900" }</style><button id="icon">Save</button>`);
  expect(labels(screen)).toEqual(["Search", "Billing city", "Zip"]);
  expect(withRole(screen, "textbox")[0].description).toBe("PO-1");
  expect(withRole(screen, "button").map(({ label, text }) => label ?? text)).toEqual([
    "Close",
    "Delete Ada",
    "Save",
  ]);
  expect(named(screen, "Delete Ada").description).toBe("For good");
});

it("names a widget's field by the label of the hidden field that it stands in for", async () => {
  const screen = await show(`<div><label for="body">Body</label><input id="body" type="hidden">
      <div><button>Bold</button><div><div contenteditable>Hello</div></div></div></div>
    <div><label for="tags">Tags</label><input id="tags" hidden><ul><li>red<li><input></ul></div>
    <div><label for="span">Dates</label><input id="span" hidden><p><input><input></p></div>
    <div><label for="city">City</label><input id="city"><p><input></p></div>`);
  const none = undefined;
  expect(labels(screen)).toEqual(["Body", "Tags", none, none, "City", none]);
});

it("takes a caption only from plain text that adjoins its field", async () => {
  const screen = await show(`<p>From <input> to <input></p><div>City</div><input>
    <h1>Orders</h1><input><div style="font-size:28px">Invoices</div><input>
    <p><a href="#">Help</a> <input></p>
    <p><textarea id="n"></textarea><label for="n">Notes</label> <input></p>
    <p>Total</p><input style="position:absolute;left:700px;top:0">
    <table><tr><td>Ada<td>Oslo<td><input></table><table><tr><td>Year<td><input></table>
    <div style="display:flex"><div style="font-size:28px">Stock</div><input></div>
    <div role="heading">Help</div><input><p>No rows found.</p><input>
    <p>Signed in as Ada <input type="search"></p><p>Find: <input type="search"></p>`);
  expect(labels(screen, "searchbox")).toEqual([undefined, "Find:"]);
  const none = undefined;
  expect(labels(screen)).toEqual([
    "From",
    "to",
    "City",
    none,
    none,
    none,
    "Notes",
    none,
    none,
    none,
    "Year",
    none,
    none,
    none,
  ]);
});

it.each([
  [(name) => `<tr><td>Open<td>${name}<td><a href="#">Edit</a> <a href="#">Copy</a>`, "table"],
  [
    (name) => `<div class="card"><div class="part"><p>Open<p>${name}</div>
      <div class="part"><a href="#">Edit</a> <a href="#">Copy</a></div></div>`,
    "main",
  ],
])("tells like links apart by their rows (%#)", async (row, tag) => {
  const screen = await show(`<${tag}>${["Ada", "Bo"].map(row).join("")}</${tag}>`);
  const links = withRole(screen, "link");
  expect(links.map((link) => link.row)).toEqual(["Ada", "Ada", "Bo", "Bo"]);
  expect(links[2].group).toBe(named(screen, "Bo").group);
});

const edit = `<a href="#">Edit</a>`;
it.each([
  [
    "a grid's lines",
    `<div style="display:grid;grid-template-columns:1fr 1fr">${edit}<div>Ada</div>${edit}<div>Bo</div></div>`,
    ["Ada", "Bo"],
  ],
  [
    "headings",
    `<h2>Home</h2><p>1 Elm</p>${edit}<h2>Work</h2><p>1 Elm</p>${edit}`,
    ["Home", "Work"],
  ],
  [
    "two cells together",
    `<table>${["A<td>1", "A<td>2", "B<td>1", "B<td>2"].map((row) => `<tr><td>${row}<td>${edit}`).join("")}</table>`,
    ["A, 1", "A, 2", "B, 1", "B, 2"],
  ],
  [
    "pictures",
    ["Cat", "Dog"].map((name) => `<p><img alt="${name}" width="9" height="9">${edit}`).join(""),
    ["Cat", "Dog"],
  ],
  ["the text before them", `Ada ${edit}<br>Bo ${edit}`, ["Ada", "Bo"]],
  ["nothing, above and below a page", `${edit}<h1>Orders</h1>${edit}`, [undefined, undefined]],
])("tells like links apart by %s", async (_, html, rows) => {
  expect(withRole(await show(html), "link").map(({ row }) => row)).toEqual(rows);
});

it("lists controls that show under the pointer or the focus, and none that is put away", async () => {
  const screen = await show(`<style>.skip { top: -99px } .skip:focus { top: 300px }</style>
    <a class="skip" href="#" style="position:absolute" onclick="document.title = 'Skipped'">Skip</a>
    <p style="opacity:0">Words <button>Remove</button></p>
    <p style="opacity:0;pointer-events:none"><button>Closed</button></p>
    <nav style="position:fixed;left:-500px"><a href="#">Drawer</a></nav>`);
  expect(screen.elements.map(({ text }) => text)).toEqual(["Skip", "Remove"]);
  expect(named(screen, "Remove").states).toContain("concealed");
  const after = await session.step({ type: "click", element: named(screen, "Skip").id });
  expect(after.screen.title).toBe("Skipped");
});

it("names a checkbox that the page draws itself", async () => {
  const screen =
    await show(`<input id="a" type="checkbox" style="opacity:0"><label for="a">Wrap</label>
    <input id="b" type="checkbox" hidden checked><label for="b">Express</label>`);
  expect(screen.elements).toMatchObject([
    { role: "checkbox", label: "Wrap", states: ["clickable"] },
    { role: "checkbox", text: "Express", states: ["clickable", "checked"] },
  ]);
});

it("gives the page's URL and title, without a password that the page filled in", async () => {
  const url = site.serve(`<title>Sign in</title><input type="password" value="top secret">
    <script>history.replaceState(0, "", "?user=ada&pass=top+secret")</script>`);
  expect(await session.open(url)).toMatchObject({
    url: `${url}?user=ada&pass=••••••••`,
    title: "Sign in",
  });
});

import { describe, expect, it } from "vitest";
import { HEAD, testSite } from "../testing/visit.ts";

const { home, friend, visit } = await testSite();

describe("what is read and pressed", () => {
  it("has a box that only a listener makes a control", async () => {
    const page = await visit(`<div id="seat">Aisle</div>
      <script>seat.addEventListener("click", () => say("Seated"))</script>`);
    await page.click("Aisle");
    expect(page.shows("Seated")).toBe(true);
  });

  it("has checkboxes that a page hides to draw its own", async () => {
    const hidden = {
      Milk: "position: absolute; opacity: 0",
      Sugar: "opacity: 0; width: 0; height: 0",
      Lemon: "position: absolute; width: 1px; height: 1px; clip: rect(0 0 0 0)",
    };
    const page = await visit(
      Object.entries(hidden)
        .map(
          ([name, css]) =>
            `<p><input type="checkbox" id="${name}" style="${css}"><label for="${name}">${name}</label>`,
        )
        .join(""),
    );
    for (const name of Object.keys(hidden)) {
      await page.click(name);
      expect(page.find(name).role).toBe("checkbox");
      expect(page.find(name).states).toContain("checked");
    }
  });

  it("has what lies under a sticky header or a fixed footer", async () => {
    const page =
      await visit(`<nav style="position: sticky; top: 0; height: 170px; background: tan"></nav>
      <aside style="position: fixed; inset: auto 0 0; height: 130px; background: tan"></aside>
      ${Array.from({ length: 70 }, (_, row) => `<p><button onclick="say('Paid ${row}')">Pay ${row}</button>`).join("")}`);
    await page.click("Pay 50");
    await page.click("Pay 3");
    expect(page.shows("Paid 50 Paid 3")).toBe(true);
  });

  const form = `<input title="Guest"><button onclick="say('Invited ' + previousSibling.value)">Invite</button>`;
  const declared = `<div><template shadowrootmode="closed">${form}</template></div>`;
  it.each([
    [
      "a script attaches",
      `<div id="card"></div><script>card.attachShadow({ mode: "closed" }).innerHTML = \`${form}\`</script>`,
    ],
    ["the markup declares", declared],
    ["is in another", `<div><template shadowrootmode="closed">${declared}</template></div>`],
    ["is in a frame", `<iframe src="${home.serve(`${HEAD}${declared}`)}"></iframe>`],
  ])("has a closed shadow root that %s", async (_, html) => {
    const page = await visit(html);
    await page.type("Guest", "Noor");
    await page.click("Invite");
    expect(page.shows("Invited Noor")).toBe(true);
  });

  it.each([
    ["its own", home],
    ["another", friend],
  ])("has the frames of a frameset, from %s origin", async (_, server) => {
    const ledger = server.serve(`${HEAD}<button onclick="say('Books closed')">Close</button>`);
    const menu = home.serve(`<a href="${ledger}" target="work">Ledger</a>`);
    const page = await visit(`<frameset rows="80,*"><frame src="${menu}"><frameset cols="*,*">
      <frame src="${home.serve("Help")}"><frame name="work"></frameset></frameset>`);
    await page.click("Ledger");
    await page.sees("Close");
    await page.point("Close");
    expect(page.shows("Books closed")).toBe(true);
  });
});

describe("a native list", () => {
  const select = `<select title="Size" onchange="say('Chose ' + value)"><option>Small<option disabled>Medium
    <optgroup label="Big"><option>Large</optgroup><option hidden>Secret</select>`;

  it.each([
    ["in a page", select],
    ["at the foot of the window", `<div style="position: fixed; bottom: 0">${select}</div>`],
    ["in a zoomed page", `<html style="zoom: 1.5"><div style="height: 330px"></div>${select}`],
    ["in a modal dialog", `<dialog id="box">${select}</dialog><script>box.showModal()</script>`],
    [
      "in a menu that closes at a press outside it",
      `<div id="menu" onmousedown="event.stopPropagation()">${select}</div>
      <script>document.onclick = ({ target }) => menu.contains(target) || menu.remove()</script>`,
    ],
    ["in a frame of another site", `<iframe src="${friend.serve(`${HEAD}${select}`)}"></iframe>`],
  ])("opens for an agent that only points, %s", async (_, html) => {
    const page = await visit(html);
    await page.sees("Size");
    await page.point("Size");
    expect(page.texts.slice(-4)).toEqual(["Small", "Medium", "Big", "Large"]);
    expect(page.shows("Large")).toBe(false);
    await page.point("Medium");
    await page.point("Large");
    expect(page.texts).toEqual(["Size", "Chose Large"]);
  });

  it("closes at Escape, and makes way for another target", async () => {
    const page = await visit(`${select}<br><button onclick="say('Under')">Go</button>`);
    await page.point("Size");
    await page.act({ type: "key", keys: "Escape" });
    expect(page.texts).toEqual(["Size", "Go"]);
    await page.click("Size");
    await page.click("Go");
    expect(page.texts).toEqual(["Size", "Go", "Under"]);
  });

  it("shows the options that come after its press", async () => {
    const page = await visit(
      `<select title="Bin" onfocus="setTimeout(() => add(new Option('A7')), 50)"></select>`,
    );
    await page.point("Bin");
    expect(page.texts).toEqual(["Bin", "A7"]);
  });

  it("takes an option's name from the keyboard", async () => {
    const page = await visit(select);
    await page.point("Size");
    await page.act({ type: "type", text: "Large" });
    expect(page.texts).toEqual(["Size", "Chose Large"]);
  });

  it("gives no way to a forbidden option", async () => {
    const page = await visit(select, { forbidden: { controls: ["Big"], urls: [] } });
    await page.point("Size");
    expect(await page.attempt({ type: "click", point: page.middleOf("Large") })).toMatch(
      /forbidden/,
    );
    expect([page.find("Size").value, page.shows("Chose")]).toEqual(["Small", false]);
  });
});

describe("scrolling", () => {
  const list = (
    overflow,
    script = "",
  ) => `<div id="pane" style="height: 120px; overflow: ${overflow}">
    <div id="rows" style="height: 3000px; box-sizing: border-box; line-height: 30px"></div></div><script>
    (pane.onscroll = () => {
      const first = Math.floor(pane.scrollTop / 30);
      rows.style.paddingTop = first * 30 + "px";
      rows.innerHTML = [0, 1, 2, 3].map((row) => "<div>Seat " + (first + row) + "</div>").join("");
    })(); ${script}</script>`;
  const tall = `<body style="margin: 0">${"<div style='line-height: 30px'>Row</div>".repeat(50)}`;

  it.each([
    ["the browser", list("auto")],
    ["a script", list("hidden", "pane.onwheel = ({ deltaY }) => pane.scrollBy(0, deltaY)")],
  ])("shows every row of a short virtual list that %s scrolls", async (_, html) => {
    const page = await visit(html);
    const seen = new Set(page.texts);
    for (let turn = 0; turn < 3; turn++) {
      await page.act({ type: "scroll", direction: "down", point: [50, 50] });
      for (const text of page.texts) seen.add(text);
    }
    seen.delete("");
    expect([...seen]).toEqual(Array.from({ length: 13 }, (_, row) => `Seat ${row}`));
  });

  it("finds a region without a point, and moves no row past under its sticky head", async () => {
    const page = await visit(`<div style="width: 200px; height: 160px; overflow: auto">
      <div style="position: sticky; top: 0; height: 80px"></div><div style="height: 900px">Row</div></div>`);
    const top = page.find("Row").box[1];
    await page.act({ type: "scroll", direction: "down" });
    expect(page.find("Row").box[1]).toBe(top - 60);
  });

  it.each([
    ["its own", home],
    ["another", friend],
  ])("goes by the size of a frame of %s origin", async (_, server) => {
    const page = await visit(
      `<iframe height="200" src="${server.serve(`${HEAD}${tall}`)}"></iframe>`,
    );
    await page.sees("Row");
    const top = page.find("Row").box[1];
    await page.act({ type: "scroll", direction: "down", point: [50, 50] });
    await expect.poll(async () => (await page.session.read()).elements[0].box[1]).toBe(top - 150);
  });
});

describe("a toast", () => {
  const styles = `<style>@keyframes life { 0%, 100% { opacity: 0 } 5%, 85% { opacity: 1 } }
    @keyframes drain { to { width: 0 } } @keyframes nothing {}</style>`;
  it.each([
    ["fades by itself", `<p style="animation: life 3s forwards">Stored</p>`],
    [
      "goes when its bar has run out",
      `<p>Stored<i style="display: block; width: 90px; animation: drain 3s"></i></p>`,
    ],
    ["is timed by an animation that shows nothing", `<p style="animation: nothing 3s">Stored</p>`],
  ])("that %s is on the next screen, and then goes", async (_, toast) => {
    const page = await visit(`${styles}<template id="toast">${toast}</template>
      <button onclick="this.after(toast.content)">Store</button>
      <script>onanimationend = ({ target }) => { target.closest("p").remove(); say("Gone") }</script>`);
    await page.click("Store");
    expect([page.texts.includes("Stored"), page.shows("Stored")]).toEqual([true, true]);
    await page.sees("Gone");
  });

  it("that comes in late is not skipped", async () => {
    const page = await visit(`${styles}<p id="note" style="opacity: 0">Stored</p>
      <button onclick="note.style.animation = 'life 3s 1s'">Store</button>`);
    await page.click("Store");
    await page.sees("Stored");
  });

  it("is no visible text while it is clear", async () => {
    const page = await visit(`<p id="note" style="opacity: 0; transition: 0.3s">Sent off</p>
      <button onclick="note.style.opacity = 1">Send</button>`);
    expect(page.shows("Sent off")).toBe(false);
    await page.click("Send");
    expect(page.shows("Sent off")).toBe(true);
  });
});

it("waits for no long poll, though each action makes the page start another", async () => {
  let polls = [];
  const news = home.serve((response) => polls.push(response));
  const add = home.serve((response) => {
    for (const poll of polls) poll.end();
    polls = [];
    response.end();
  });
  const page = await visit(`<button onclick="fetch('${add}')">Add</button><script>
    (function poll() { fetch("${news}").then((answer) => answer.text()).then(() => { say("News"); poll() }) })()</script>`);
  const start = performance.now();
  for (let turn = 0; turn < 3; turn++) await page.click("Add");
  expect(performance.now() - start).toBeLessThan(6_000);
  await page.sees("News");
});

it("looks for visible text only where it is wanted", async () => {
  const counting = `<p>Hello</p><button onclick="say(walks)">Count</button><script>let walks = 0;
    const { observe } = __tandem;
    __tandem.observe = async (...given) => {
      const seen = await observe.apply(__tandem, given);
      if (seen.visible.text) walks++;
      return seen;
    };</script>`;
  const page = await visit(counting, { readsText: false });
  await page.click("Count");
  expect(page.texts).toEqual(["Hello", "Count", "0"]);
  expect(() => page.shows("Hello")).toThrow("told to read no text");
});

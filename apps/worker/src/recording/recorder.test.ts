import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startSite, testChromium } from "@tandem/browser/testing";
import { actionValue, elementOf } from "@tandem/core/gui";
import { afterAll, afterEach, expect, it, vi } from "vitest";
import { personOf } from "./person.ts";
import { Recorder } from "./recorder.ts";

const chromium = testChromium();
const pages = await startSite("127.0.0.1");
const otherSite = await startSite("localhost");
const root = await mkdtemp(join(tmpdir(), "tandem-recorder-"));
const nothing = { controls: [], urls: [] };
const origins = [pages, otherSite].map((each) => new URL(each.serve("")).origin);
const site = { name: "test", origins, approval: "none", readOnlyUrls: [], forbidden: nothing };

afterEach(() => vi.restoreAllMocks());
afterAll(async () => {
  await chromium.close();
  pages.close();
  otherSite.close();
  await rm(root, { recursive: true });
});

const SAVE = `<button onclick="out.append('Done')">Save</button>`;

/** Records one episode of a page that is to show "Done". Returns its steps in words, and what was said. */
async function record(html, demonstrate) {
  let said = "";
  vi.spyOn(process.stderr, "write").mockImplementation((text) => {
    said += text;
  });
  const definition = {
    name: "job",
    instruction: "Do it",
    start: pages.serve(`${html}<p id="out"></p>`),
    values: {},
    check: { textVisible: "Done" },
    files: { "a.txt": "A", "b.txt": "B" },
    forbidden: nothing,
    maxSteps: 20,
  };
  const folder = await mkdtemp(join(root, "episodes-"));
  const recorder = new Recorder(
    { seen: chromium, unseen: chromium },
    personOf({ demonstrate }, "script"),
    site,
  );
  await recorder.demonstrate({
    tasks: [{ id: "job", definition }],
    episodes: 1,
    split: "train",
    folder,
  });
  if (recorder.saved === 0) return { said };
  expect(said).not.toContain("Warning");
  const lines = (await readFile(join(folder, "steps.jsonl"), "utf8")).trim().split("\n");
  const steps = lines.map((line) => {
    const { action, screen } = JSON.parse(line);
    const { label, text } = ("element" in action && elementOf(action, screen.elements)) || {};
    return [action.type, actionValue(action), label ?? text].filter(Boolean).join(" ");
  });
  expect(steps.pop()).toBe("finish done");
  return { said, steps };
}

it("records what a script sets without a pointer, and nothing that the page sets", async () => {
  const { steps } = await record(
    `<select title="Size" onchange="gift.click(); day.dispatchEvent(new Event('input'))"><option>S<option>M</select>
    <select title="Tags" multiple><option>X<option>Y<option>Z</select>
    <input id="gift" type="checkbox"><input id="day" title="Day" type="date">
    <input title="Name"><input title="City">${SAVE}`,
    async (page) => {
      await page.getByTitle("Size").selectOption("M");
      await page.getByTitle("Tags").selectOption(["X", "Z"]);
      await page.getByTitle("Day").fill("2024-03-07");
      await page.getByTitle("Name").fill("Ada");
      await page.keyboard.press("Tab");
      await page.keyboard.type("Oslo");
      await page.getByText("Save").click();
    },
  );
  expect(steps).toEqual([
    "select M Size",
    "select X Tags",
    "select Z Tags",
    "type 2024-03-07 Day",
    "type Ada Name",
    "type Oslo City",
    "click Save",
  ]);
});

it("records scrolls, a drag, and the hover that opens a menu", async () => {
  const { steps } = await record(
    `<style>nav:not(:hover) button { display: none }</style>
    <div draggable="true">Card</div><p ondragover="return false" ondrop="box.hidden = false">Lane</p>
    <div id="box" hidden style="height:100px;overflow:auto" onscroll="menu.hidden = scrollTop < 150">
      <p style="height:900px">Terms</p></div>
    <nav id="menu" hidden><span>File</span> ${SAVE}</nav>`,
    async (page) => {
      await page.getByText("Card").dragTo(page.getByText("Lane"));
      await page.locator("#box").hover();
      await page.mouse.wheel(0, 160);
      await page.getByText("File").hover();
      await page.getByText("Save").click();
    },
  );
  expect(steps).toEqual(["drag", "scroll down", "scroll down", "hover File", "click Save"]);
});

it("records a mask that cancels its keys, and work in a frame of another origin", async () => {
  const { steps } = await record(
    `<input title="Due" onkeydown="if (event.key >= 0) value += event.key + (value.length === 1 ? '/' : ''); return false">
    <iframe src="${otherSite.serve(`<input title="Card"><button onclick="parent.postMessage(previousSibling.value, '*')">Save</button>`)}"></iframe>
    <button onclick="out.append(window.card === '42' ? 'Done' : '')">Save</button>
    <script>onmessage = ({ data }) => { card = data }</script>`,
    async (page) => {
      await page.getByTitle("Due").pressSequentially("1229");
      await page.frameLocator("iframe").getByTitle("Card").fill("42");
      await page.frameLocator("iframe").getByText("Save").click();
      await page.waitForFunction("window.card");
      await page.getByText("Save").click();
    },
  );
  expect(steps).toEqual(["type 12/29 Due", "type 42 Card", "click Save", "click Save"]);
});

it("records a script's own scroll and focus, and where a canvas is pressed", async () => {
  const { steps } = await record(
    `<div id="box" style="height:100px;overflow:auto" onscroll="map.hidden = scrollTop < 140">
      <p style="height:900px">Terms</p></div>
    <canvas id="map" title="Map" hidden onclick="pin.hidden = event.offsetX > 40"></canvas>
    <input id="pin" title="Pin" hidden onkeydown="out.append('Done')">`,
    async (page) => {
      await page.locator("#box").evaluate((box) => box.scrollTo(0, 150));
      await page.getByTitle("Map").click({ position: { x: 9, y: 9 } });
      await page.getByTitle("Pin").press("Enter");
    },
  );
  expect(steps).toEqual(["scroll down", "scroll down", "click", "click Pin", "key Enter"]);
});

it("records uploads, into a field and through a button", async () => {
  const { steps } = await record(
    `<input type="file" title="Invoice"><button onclick="const input = document.createElement('input');
      input.type = 'file'; input.onchange = () => out.append('Done'); input.click()">Attach</button>`,
    async (page, { files }) => {
      await page.getByTitle("Invoice").setInputFiles(files["a.txt"]);
      const [chooser] = await Promise.all([
        page.waitForEvent("filechooser"),
        page.getByText("Attach").click(),
      ]);
      await chooser.setFiles(files["b.txt"]);
    },
  );
  expect(steps).toEqual(["type a.txt Invoice", "type b.txt Attach"]);
});

it("records a script's answers to dialogs, and accepts one that it leaves open", async () => {
  const { steps } = await record(
    `<button onclick="window.name = prompt('Name?')">Rename</button><button onclick="confirm('Drop?')">Drop</button>
    <button onclick="confirm('Sure?') && out.append(window.name === 'Bo' ? 'Done' : '')">Save</button>`,
    async (page) => {
      page.once("dialog", (dialog) => dialog.accept("Bo"));
      await page.getByText("Rename").click();
      page.once("dialog", (dialog) => dialog.dismiss());
      await page.getByText("Drop").click();
      await page.getByText("Save").click();
    },
  );
  expect(steps).toEqual([
    "click Rename",
    "type Bo Name?",
    "click OK",
    "click Drop",
    "click Cancel",
    "click Save",
    "click OK",
  ]);
});

it("records an address that is entered, a shortcut, and work in a pop-up", async () => {
  const popUp = pages.serve(
    `<button onclick="opener.out.append('Done'); window.close()">Pick</button>`,
  );
  const second = pages.serve(
    `<body onkeydown="event.key === 'k' && window.open('${popUp}')"><p id="out">Keys</p>`,
  );
  const { steps } = await record("Start", async (page) => {
    await page.goto(second);
    const [opened] = await Promise.all([
      page.waitForEvent("popup"),
      page.keyboard.press("Control+k"),
    ]);
    await opened.getByText("Pick").click();
  });
  expect(steps).toEqual([`navigate ${new URL(second).pathname}`, "key Control+k", "click Pick"]);
});

it("refuses an episode whose replay leaves another value", async () => {
  const { steps, said } = await record(`<input title="Amount" value="1">${SAVE}`, async (page) => {
    await page.getByTitle("Amount").evaluate((field) => Object.assign(field, { value: "20" }));
    await page.getByText("Save").click();
  });
  expect(steps).toBeUndefined();
  expect(said).toContain(`textbox "Amount" held "20", and in the replay "1"`);
});

it.each([
  ["a field that the page hides", (page) => page.selectOption("select", "M", { force: true })],
  ["a key was held down", (page) => page.getByText("Row").click({ modifiers: ["Shift"] })],
])("refuses what no action stands for: %s", async (cause, work) => {
  const { said } = await record(
    `<select hidden><option>S<option>M</select><p>Row</p>${SAVE}`,
    (page) => work(page).then(() => page.getByText("Save").click()),
  );
  expect(said).toContain(`Not saved: ${cause}`);
});

it("refuses an upload of a file that the suite lacks", async () => {
  const { said } = await record(`<input type="file" onchange="out.append('Done')">`, (page) =>
    page.setInputFiles("input", {
      name: "own.txt",
      mimeType: "text/plain",
      buffer: Buffer.from(""),
    }),
  );
  expect(said).toContain(`Not saved: "own.txt" was uploaded`);
});

import { describe, expect, it } from "vitest";
import { HEAD, testSite } from "../testing/visit.ts";

const { home, friend, visit } = await testSite();

describe("a dialog", () => {
  const asking = `<button onclick="say('Got ' + prompt('Label for the box?', 'Misc'))">Add</button>`;

  it("is the screen, and a prompt takes an answer", async () => {
    const page = await visit(asking);
    await page.click("Add");
    expect(page.screen.elements).toMatchObject([
      { role: "text", text: "Label for the box?" },
      { role: "textbox", value: "Misc" },
      { role: "button", text: "OK" },
      { role: "button", text: "Cancel" },
    ]);
    expect(page.shows("Label for")).toBe(false);
    await page.type("role:textbox", "Cables");
    await page.click("OK");
    expect(page.texts).toEqual(["Add", "Got Cables"]);
  });

  it("is pictured, and answered by points and keys", async () => {
    const pictures = [];
    const saveScreenshot = async (image) => `${pictures.push(Buffer.from(image))}`;
    const page = await visit(asking, { saveScreenshot });
    await page.click("Add");
    await page.act({ type: "type", text: "Fu" });
    expect([pictures[2].readUInt32BE(16), pictures[2].readUInt32BE(20)]).toEqual([1280, 720]);
    expect(pictures[2].equals(pictures[1])).toBe(false);
    await page.act({ type: "type", text: "ses\n" });
    await page.click("Add");
    await page.point("Cancel");
    await page.click("Add");
    await page.act({ type: "key", keys: "Enter" });
    expect(page.texts).toEqual(["Add", "Got Fuses", "Got null", "Got Misc"]);
  });

  it("keeps all else waiting, and may be followed by another", async () => {
    const page = await visit(
      `<button onclick="alert('Careful'); say(confirm('Sure?'))">Go</button>`,
    );
    await page.click("Go");
    expect([page.texts, page.shows("Careful")]).toEqual([["Careful", "OK"], false]);
    expect(page.session.passes({ urlIncludes: home.origin })).toBe(false);
    for (const action of [
      { type: "click", element: "1" },
      { type: "click", point: [9, 9] },
      { type: "back" },
    ])
      expect(await page.attempt(action)).toMatch(/must be answered first/);
    await page.click("OK");
    await page.click("Cancel");
    expect(page.texts).toEqual(["Go", "false"]);
  });

  it("takes no answer before it has been on a screen", async () => {
    const page = await visit("<p>Quiet</p>");
    const asked = page.session.tab.page.evaluate("confirm('Erase?')");
    await expect.poll(() => page.session.hasDialog).toBe(true);
    expect(await page.attempt({ type: "key", keys: "Enter" })).toMatch(/answered first/);
    await page.act({ type: "key", keys: "Escape" });
    expect(await asked).toBe(false);
  });

  it("may open as a page loads, in a frame of another site, or in the middle of typing", async () => {
    const frame = friend.serve(
      `${HEAD}<input title="Age" oninput="value.endsWith('x') && alert('Digits only')">`,
    );
    const page = await visit(`<script>alert("Welcome")</script><iframe src="${frame}"></iframe>`);
    expect(page.texts).toEqual(["Welcome", "OK"]);
    await page.click("OK");
    await page.sees("Age");
    await page.type("Age", "4x999");
    expect(page.texts).toEqual(["Digits only", "OK"]);
    await page.click("OK");
    expect(page.find("Age").value).toBe("4x");
  });

  it("asks before a page with unsaved work is left", async () => {
    const next = home.serve("Elsewhere");
    const page = await visit(
      `<a href="${next}">Away</a><script>onbeforeunload = () => true</script>`,
    );
    await page.click("Away");
    await page.click("Cancel");
    expect(page.texts).toEqual(["Away"]);
    await page.act({ type: "navigate", text: next });
    expect(page.texts[0]).toMatch(/^Leave this page/);
    await page.click("OK");
    expect(page.texts).toEqual(["Elsewhere"]);
  });

  it("is accepted on a page that only resets the site", async () => {
    const page = await visit("");
    await page.session.visit(
      home.serve(`<script>confirm("Reset?") && fetch("/was-reset")</script>`),
    );
    expect(home.seen.paths).toContain("/was-reset");
  });

  it("ends the session if there is no end of them", async () => {
    const page = await visit(`<button onclick="for (;;) alert('Again')">Go</button>`);
    await page.click("Go");
    const answerAll = async () => {
      for (;;) await page.click("OK");
    };
    await expect(answerAll()).rejects.toThrow("The page opens dialogs without end");
  });
});

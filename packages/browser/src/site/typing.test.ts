import { describe, expect, it } from "vitest";
import { HEAD, testSite } from "../testing/visit.ts";

const { home, friend, visit } = await testSite();

const boxes = (advance) => `<div id="row"></div><script>
  for (const place of [1, 2, 3, 4, 5, 6]) {
    const box = row.appendChild(document.createElement("input"));
    Object.assign(box, { title: "Box " + place, maxLength: 1 });
    const next = () => box.nextSibling?.focus();
    box.oninput = () => { ${advance} };
  }
</script>`;
const values = ({ screen }) => screen.elements.map(({ value = "" }) => value).join("");

describe("typing", () => {
  it("fills a mask that takes its digits from keys, and replaces what it held", async () => {
    const page = await visit(`<input title="Sort code" value="99-9_-__"><script>
      const field = document.querySelector("input"), held = [9, 9, 9];
      field.onkeydown = (event) => {
        event.preventDefault();
        if (event.code.startsWith("Digit") && held.length < 6) held.push(event.key);
        if (event.key === "Backspace") held.pop();
        field.value = held.join("").padEnd(6, "_").match(/../g).join("-");
      };</script>`);
    await page.type("Sort code", "204517");
    expect(values(page)).toBe("20-45-17");
  });

  it.each([
    ["at once", "next()"],
    ["after a timer", "setTimeout(next, 150)"],
    ["at the next frame", "requestAnimationFrame(next)"],
  ])("fills code boxes that move the focus %s", async (_, advance) => {
    const page = await visit(boxes(advance));
    await page.type("Box 1", "730264");
    expect(values(page)).toBe("730264");
  });

  it("fills code boxes in a frame of another site", async () => {
    const frame = friend.serve(boxes("setTimeout(next, 20)"));
    const page = await visit(`<iframe width="900" src="${frame}"></iframe>`);
    await page.sees("Box 1");
    await page.type("Box 1", "730264");
    expect(values(page)).toBe("730264");
  });

  it("stops when a key makes the page leave", async () => {
    const next = home.serve("Signed in");
    const page = await visit(`<input title="PIN" oninput="if (value[1]) location = '${next}'">`);
    await page.type("PIN", "1234567890");
    await page.sees("Signed in");
  });

  it("unlocks a field that is read-only until it has the focus, and no other", async () => {
    const page = await visit(
      `<input title="User" readonly onfocus="readOnly = false"><input title="Id" readonly>`,
    );
    await page.type("User", "kim");
    expect(await page.attempt({ type: "type", element: page.find("Id").id, text: "7" })).toMatch(
      /takes no text/,
    );
    expect(values(page)).toBe("kim");
  });

  it("types over what a field puts back when it is emptied", async () => {
    const page = await visit(`<input title="Count" value="12" oninput="value ||= 0">`);
    await page.type("Count", "5");
    expect(values(page)).toBe("5");
  });

  it("types after a prefix that a field puts back, or keeps all keys from", async () => {
    const page =
      await visit(`<input title="Tel" value="+1 55" oninput="value.startsWith('+1 ') || (value = '+1 ')">
      <input title="Ref" value="AB-77" onkeydown="return selectionStart >= (event.key === 'Backspace' ? 4 : 3)">`);
    await page.type("Tel", "202");
    await page.type("Ref", "X9");
    expect(values(page)).toBe("+1 202AB-X9");
  });

  it("fills a frame that is an editor as a whole", async () => {
    const page = await visit(`<iframe onload="contentDocument.designMode = 'on'"></iframe>`);
    await page.type("role:textbox", "Minutes");
    expect(values(page)).toBe("Minutes");
  });

  it("presses no Backspace in an empty field, where that would take a tag away", async () => {
    const page = await visit(`<input title="Tags" onkeydown="say(event.code + event.shiftKey)">`);
    await page.type("Tags", "a?");
    expect(page.texts).toEqual(["Tags", "KeyAfalse", "Slashtrue"]);
  });

  it("brings any script whole, with a target and without", async () => {
    const page = await visit(`<input title="姓名"><textarea title="Σημείωση"></textarea>`);
    await page.type("姓名", "王小明 naïve שלום 👩‍🔧");
    await page.click("Σημείωση");
    await page.act({ type: "type", text: "서울\t🚲" });
    expect(values(page)).toBe("王小明 naïve שלום 👩‍🔧서울\t🚲");
  });

  it("breaks lines without sending the message", async () => {
    const page = await visit(`<textarea title="Chat" onkeydown="if (event.key === 'Enter' &&
      !event.shiftKey) { say('Sent ' + JSON.stringify(value)); return false }">draft</textarea>`);
    await page.type("Chat", "one\ntwo\n");
    expect(page.texts).toEqual(["Chat", 'Sent "one\\ntwo"']);
  });

  it("replaces the text of an editor that draws itself from a model", async () => {
    const page = await visit(`<div id="pad" contenteditable aria-label="Memo">Stale</div><script>
      let text = pad.textContent;
      pad.onbeforeinput = (event) => {
        event.preventDefault();
        text = (getSelection().type === "Range" ? "" : text) + (event.data ?? "");
        pad.textContent = text;
        getSelection().setPosition(pad, pad.childNodes.length);
      };</script>`);
    await page.type("Memo", "Call-back");
    expect(page.find("Memo").value).toBe("Call-back");
  });

  describe("into a select whose caption lies over its field", () => {
    const html = `<div style="position: relative; width: 200px; cursor: text" onclick="query.focus()">
      <input id="query" title="Port" style="width: 9px"><b style="position: absolute; inset: 0">Any port</b>
      </div><div id="found"></div><script>
      query.oninput = () => found.replaceChildren(...["Bergen", "Brest", "Cork"]
        .filter((port) => port.startsWith(query.value))
        .map((port) => Object.assign(document.createElement("p"), { innerText: port, onclick: () => say("To " + port) })));
      </script>`;
    it.each([
      [
        "after a press",
        (page) => page.click("Any port").then(() => page.act({ type: "type", text: "Br" })),
      ],
      ["by its caption", (page) => page.type("Any port", "Br")],
      ["by its field", (page) => page.type("Port", "Br")],
    ])("works %s", async (_, search) => {
      const page = await visit(html);
      await search(page);
      expect(page.texts).not.toContain("Bergen");
      await page.click("Brest");
      expect(page.shows("To Brest")).toBe(true);
    });
  });

  it("brings suggestions that come late, and keeps the field's focus until one is pressed", async () => {
    const slow = home.serve((response) => setTimeout(() => response.end("Tromsø"), 100));
    const page = await visit(`<input id="city" title="City" onblur="hint.remove()"><script>
      const hint = Object.assign(document.createElement("div"), { role: "option", onmousedown: () => say("Booked") });
      let timer;
      city.onkeyup = () => {
        clearTimeout(timer);
        timer = setTimeout(async () => { hint.innerText = await (await fetch("${slow}")).text(); city.after(hint) }, 650);
      };</script>`);
    await page.type("City", "Tro");
    await page.sees("Tromsø");
    await page.click("Tromsø");
    expect(page.shows("Booked")).toBe(true);
  });

  it("reaches a field in a shadow root in a frame of another site", async () => {
    const frame = friend.serve(`${HEAD}<div><template shadowrootmode="open">
      <input title="Coupon" onkeyup="if (value.length === 4) say('Took ' + value)"></template></div>`);
    const page = await visit(`<iframe src="${frame}"></iframe>`);
    await page.sees("Coupon");
    await page.type("Coupon", "MAY9");
    expect(page.shows("Took MAY9")).toBe(true);
  });
});

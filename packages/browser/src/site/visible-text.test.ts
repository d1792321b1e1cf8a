import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startServer } from "../testing/server.ts";
import { named, testChromium } from "../testing/setup.ts";
import { SiteSession } from "./session.ts";

const chromium = testChromium();
const [home, friend] = await Promise.all([startServer(), startServer("localhost")]);
const site = { name: "home", origins: [home.origin, friend.origin] };

let session: SiteSession;
beforeAll(async () => {
  session = await SiteSession.start(chromium, { site });
});
afterAll(() => chromium.close());
afterAll(() => session.close());

const styled = (css) => (text) => `<div style="${css}">${text}</div>`;
const inside = (outer, inner) => (text) => outer(inner(text));
const framed = (server, css) => (text) =>
  `<iframe style="${css}" src="${server.serve(text)}"></iframe>`;
const farDown = styled("margin-top: 900px");

const hidden = {
  "opacity 0": styled("opacity: 0"),
  "an ancestor's opacity": inside(styled("opacity: 0.1"), styled("opacity: 0.1")),
  "a filter": styled("filter: opacity(0)"),
  visibility: styled("visibility: hidden"),
  "a clear colour": styled("color: transparent"),
  "the colour of its background": inside(styled("background: #123"), styled("color: #123")),
  "no font size": styled("font-size: 0"),
  "no scale": styled("transform: scale(0)"),
  "a collapsed box": styled("height: 0; overflow: hidden"),
  "a box of one pixel": styled("width: 1px; height: 1px; overflow: hidden"),
  clip: styled("position: absolute; clip: rect(0 0 0 0)"),
  "clip-path": styled("clip-path: inset(50%)"),
  "a circle of nothing": styled("clip-path: circle(0)"),
  "a place off the page": styled("position: absolute; left: -9999px"),
  "an indent": styled("text-indent: -9999px"),
  "a fixed place below the window": styled("position: fixed; top: 100%"),
  "another slide": inside(styled("height: 30px; overflow: hidden"), farDown),
  "the back of a card": styled("transform: rotateY(180deg); backface-visibility: hidden"),
  "content-visibility": styled("content-visibility: hidden; height: 30px"),
  "closed details": (text) => `<details><summary>More</summary>${text}</details>`,
  "an option that is not chosen": (text) => `<select><option>First<option>${text}</select>`,
  "a clear part of a button": (text) => `<button>Save <b style="color: #0000">${text}</b></button>`,
  "a clear frame": framed(home, "opacity: 0"),
  "a hidden frame of another site": framed(friend, "visibility: hidden"),
  "a frame of another site that hides it": inside(framed(friend, ""), styled("color: transparent")),
};

const shown = {
  faint: styled("opacity: 0.3"),
  "far down the page": farDown,
  "far down a list": inside(styled("height: 30px; overflow: auto"), farDown),
  "far down a rounded list": inside(
    styled("height: 30px; overflow: auto; clip-path: inset(0 round 4px)"),
    farDown,
  ),
  "far up a reversed list": inside(
    styled("height: 30px; overflow: auto; display: flex; flex-direction: column-reverse"),
    styled("margin-bottom: 900px"),
  ),
  "far along a line from the right": inside(
    styled("direction: rtl; width: 200px; overflow: auto"),
    styled("margin-right: 900px; width: 300px"),
  ),
  "visible in a hidden parent": inside(styled("visibility: hidden"), styled("visibility: visible")),
  "fixed in a collapsed parent": inside(
    styled("height: 0; overflow: hidden"),
    styled("position: fixed; top: 0"),
  ),
  "in a parent without a box": styled("display: contents"),
  "drawn only when near": inside(farDown, styled("content-visibility: auto")),
  "painted by a gradient": styled(
    "color: transparent; background: linear-gradient(red, blue) text",
  ),
  "white on a picture": (text) =>
    `<div style="position: relative"><div style="position: absolute; inset: 0; background: navy"></div>
    <div style="position: relative; color: white">${text}</div></div>`,
  "partly in a link": (text) => `<p>${text.replace(/\w+/, `<a href="#">$&</a>`)}</p>`,
  "a button's caption": (text) => `<input type="submit" value="${text}">`,
  "the chosen option": (text) => `<select><option>${text}</select>`,
  "in a drawing": (text) => `<svg><text y="20">${text}</text></svg>`,
  "in a shadow root": (text) => `<div><template shadowrootmode="open">${text}</template></div>`,
  "in a frame": framed(home, ""),
  "in a frame of another site": framed(friend, ""),
};

/** The names of the ways whose text passes the check, when all are on one page. */
async function passing(ways) {
  const parts = Object.entries(ways).map(
    ([name, wrap]) => `<section>${wrap(`[${name}]`)}</section>`,
  );
  await session.open(
    home.serve(`<!doctype html><style>section { min-height: 40px }</style>${parts.join("")}`),
  );
  return Object.keys(ways).filter((name) => session.passes({ textVisible: `[${name}]` }));
}

describe("textVisible", () => {
  it("takes no text that a person cannot see", async () => {
    expect(await passing({ ...hidden, plain: styled("") })).toEqual(["plain"]);
  });

  it("takes all that a person can see or scroll to", async () => {
    expect(await passing(shown)).toEqual(Object.keys(shown));
  });

  it("takes text as it is written and as CSS capitalises it", async () => {
    await session.open(home.serve(styled("text-transform: uppercase")("Saved")));
    expect(session.passes({ textVisible: ["Saved", "SAVED"] })).toBe(true);
  });

  it("takes text as it is written and as CSS spaces it", async () => {
    await session.open(
      home.serve(`<div style="display: flex">Order #<b>12</b>, shipped</div>
        <p><span>Status:</span><span style="margin-left: 6px">Saved</span></p>
        <table><tr><td>Total 3<td>4</table>`),
    );
    const texts = ["Order #12, shipped", "Status: Saved", "Total 3 4", "Total 34"];
    expect(texts.filter((textVisible) => session.passes({ textVisible }))).toEqual(
      texts.slice(0, 3),
    );
  });

  it("takes a message once it fades in, and a toast that will fade by itself", async () => {
    const screen = await session.open(
      home.serve(`<style>@keyframes pass { 0%, 100% { opacity: 0 } 1%, 90% { opacity: 1 } }</style>
        <button onclick="badge.style.opacity = 1; toast.style.animation = 'pass 40s forwards'">Save</button>
        <p id="badge" style="opacity: 0; transition: opacity 2s">Saved</p><p id="toast" style="opacity: 0">Sent</p>`),
    );
    const seen = () => ["Saved", "Sent"].filter((textVisible) => session.passes({ textVisible }));
    expect(seen()).toEqual([]);
    await session.step({ type: "click", element: named(screen, "Save").id });
    expect(seen()).toEqual(["Saved", "Sent"]);
  });
});

import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { describe, expect, it } from "vitest";
import { testSite } from "../testing/visit.ts";

const { home, visit } = await testSite();
const { outputFiles } = await build({
  entryPoints: [fileURLToPath(new URL("../testing/widgets.js", import.meta.url))],
  bundle: true,
  minify: true,
  write: false,
  outdir: "unused",
});
const [script, styles] = outputFiles.map(({ text }) => text);
home.serve(script, "/widgets.js");

const show = (name) =>
  visit(`<style>${styles}</style><body><script src="/widgets.js"></script>
    <script>widgets.${name}()</script>`);

describe("published widgets", () => {
  it("Inputmask takes a number in its order, and then another", async () => {
    const page = await show("inputmask");
    await page.type("role:textbox", "2025550147");
    expect(page.find("role:textbox").value).toBe("(202) 555-0147");
    await page.type("role:textbox", "(415) 555-0199");
    expect(page.find("role:textbox").value).toBe("(415) 555-0199");
  });

  it("IMask gives up its number and keeps its prefix", async () => {
    const page = await show("imask");
    await page.type("Field", "7700900123");
    expect(page.find("Field").value).toBe("+44 770 090-01-23");
  });

  it("react-otp-input takes a code at its first box, and then another", async () => {
    const page = await show("code");
    for (const code of ["906152", "337418"]) {
      await page.type("role:textbox", code);
      expect(page.texts).toContain(`Code ${code}`);
    }
  });

  it("react-select filters its options", async () => {
    const page = await show("select");
    await page.type("Field", "Be");
    expect(page.texts).not.toContain("Birch");
    await page.click("Beech");
    expect(page.texts).toContain("Chose Beech");
  });

  it("flatpickr takes a typed date, and a day of its calendar", async () => {
    const page = await show("date");
    await page.type("Field", "2032-07-19\n");
    expect(page.texts).toContain("2032-07-19");
    await page.click("Field");
    await page.click("July 21, 2032");
    expect(page.find("Field").value).toBe("2032-07-21");
  });

  it("Quill has the new text in its model", async () => {
    const page = await show("editor");
    await page.type("role:textbox", "Dear Sam,\nit is done.");
    await page.click("Post");
    expect(page.texts).toContain(JSON.stringify("Dear Sam,\nit is done.\n"));
  });

  it.each([
    ["React-Toastify's", "toast"],
    ["jQuery's", "fading"],
  ])("%s toast stays for its time", async (_, name) => {
    const page = await show(name);
    await page.click("Save");
    expect(page.shows("Saved it")).toBe(true);
    const isShown = () => page.session.read().then(() => page.shows("Saved it"));
    await expect.poll(isShown, { timeout: 10_000 }).toBe(false);
  });

  it("react-window shows every row on the way down", async () => {
    const page = await show("list");
    const seen = new Set(page.texts);
    for (let turn = 0; turn < 4; turn++) {
      await page.act({ type: "scroll", direction: "down", point: [99, 99] });
      for (const text of page.texts) seen.add(text);
    }
    expect([...seen]).toEqual(
      expect.arrayContaining(Array.from({ length: 20 }, (_, row) => `Row ${row}`)),
    );
  });
});

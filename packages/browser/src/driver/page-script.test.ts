import { expect, it } from "vitest";
import { pageScript } from "./page-script.ts";

// Every document runs these before its own scripts. A schema would bring 800 kB of zod.
it.each(["site", "guard", "recorder"])("keeps the script %s small", async (name) => {
  const script = await pageScript(new URL(`../page/${name}.ts`, import.meta.url));
  expect(script.length).toBeLessThan(200_000);
});

import { afterAll, expect, it } from "vitest";
import { testChromium } from "../testing/setup.ts";
import { MOST_VISITS, ReusableSession } from "./reusable-session.ts";

const chromium = testChromium();
afterAll(() => chromium.close());

it("serves a bounded number of visits", async () => {
  const options = { site: { name: "test", origins: ["http://test.localhost"] } };
  const session = await ReusableSession.start(chromium, options);
  let visits = 1;
  while (visits <= MOST_VISITS && (await session.clear()) && session.reuse(options)) visits++;
  await session.close();
  expect(visits).toBe(MOST_VISITS);
});

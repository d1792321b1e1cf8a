import { readdirSync } from "node:fs";
import axe from "axe-core";
import type { Page } from "playwright-core";

/** Every page of the app, such as `/agents/[name]`. */
export const pageTemplates = readdirSync(new URL("../../apps/web/src/app", import.meta.url), {
  recursive: true,
  encoding: "utf8",
})
  .filter((file) => /(^|\/)page\.tsx$/.test(file))
  .map((file) => `/${file}`.replace(/\/\([^/]+\)|\/page\.tsx$/g, "") || "/")
  .sort();

/** Fills each parameter in with the example for the segment before it. */
export function addressOf(template: string, examples: Record<string, string>): string {
  return template.replace(/([\w-]+)\/\[\w+\]/g, (_, noun) => {
    const example = examples[noun];
    if (!example) throw new Error(`The page ${template} needs an example for "${noun}"`);
    return `${noun}/${encodeURIComponent(example)}`;
  });
}

const COLOUR_RULES = ["color-contrast", "link-in-text-block"];

/** What axe finds in the light theme and in the dark one, which differs only in its colours. */
export async function violationsOn(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const found = [];
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    const options = { ...(colorScheme === "dark" && { runOnly: COLOUR_RULES }) };
    const violations = await page.evaluate(async (options) => {
      // Charts are drawn once the page's scripts have run.
      await new Promise((resolve) => requestIdleCallback(resolve, { timeout: 2_000 }));
      const { violations } = await window.axe.run({ ...options, resultTypes: ["violations"] });
      return violations.map(({ id, nodes }) => `${id} ×${nodes.length}: ${nodes[0].html}`);
    }, options);
    found.push(...violations.map((violation) => `${colorScheme}: ${violation}`));
  }
  return found;
}

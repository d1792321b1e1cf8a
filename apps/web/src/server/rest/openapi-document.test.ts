import { expect, test } from "vitest";
import { apiDocument } from "./routes.ts";

/** A line for each operation. Indented to its full depth, the document has 40,000. */
function linesOf(value: unknown, depth: number, indent = ""): string {
  const isLeaf = depth === 0 || typeof value !== "object" || value === null || Array.isArray(value);
  if (isLeaf) return JSON.stringify(value);
  const inner = `${indent}  `;
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => `${inner}${JSON.stringify(key)}: ${linesOf(member, depth - 1, inner)}`);
  return `{\n${members.join(",\n")}\n${indent}}`;
}

test("docs/openapi.json is what the lab serves. `npm run openapi` writes it again", async () => {
  await expect(`${linesOf(apiDocument(), 3)}\n`).toMatchFileSnapshot(
    "../../../../../docs/openapi.json",
  );
});

import { fileURLToPath } from "node:url";
import { ensureMiniwobPages } from "../environments/miniwob/pages.ts";

const cacheFolder = fileURLToPath(
  new URL("../../../../node_modules/.cache/tandem", import.meta.url),
);

export function testPages(): Promise<string> {
  return ensureMiniwobPages({ cacheFolder, log: console.error });
}

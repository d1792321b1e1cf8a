import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

// These stay out of `npm test`, since each installs and builds Tandem from nothing.
export default defineConfig({
  root: fileURLToPath(new URL("../..", import.meta.url)),
  test: {
    include: ["tests/install/*.test.ts"],
    globalSetup: "tests/testing/global-setup.ts",
    testTimeout: 1_800_000,
    hookTimeout: 300_000,
    maxWorkers: 1,
  },
});

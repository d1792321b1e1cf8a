import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

// The tests that need Python. They stay out of `npm test`, since the install takes 6 GB.
export default defineConfig({
  root: fileURLToPath(new URL("../..", import.meta.url)),
  test: {
    include: ["tests/trainer/*.test.ts"],
    globalSetup: ["tests/trainer/testing/setup.ts", "tests/testing/global-setup.ts"],
    testTimeout: 1_200_000,
    hookTimeout: 1_200_000,
    maxWorkers: 2,
  },
});

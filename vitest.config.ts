import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages}/*/src/**/*.test.ts", "tests/*.test.ts"],
    globalSetup: "tests/global-setup.ts",
    // Generous, because tests drive real browsers and databases on small machines.
    testTimeout: 120_000,
    hookTimeout: 300_000,
    maxWorkers: 2,
  },
});

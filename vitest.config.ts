import { defineConfig } from "vitest/config";

// Generous, because tests drive real browsers and databases on small machines.
const patience = { testTimeout: 120_000, hookTimeout: 300_000 };

export default defineConfig({
  test: {
    globalSetup: "tests/global-setup.ts",
    maxWorkers: 2,
    projects: [
      {
        test: {
          name: "lab",
          include: ["tests/*.test.ts", "apps/web/src/**/*.test.ts"],
          ...patience,
        },
      },
      {
        test: {
          name: "parts",
          include: ["{apps/worker,packages/*}/src/**/*.test.ts"],
          // Loading the modules afresh for each file would take longer than most files' tests.
          isolate: false,
          ...patience,
        },
      },
    ],
  },
});

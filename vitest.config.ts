import { defineConfig } from "vitest/config";

// Generous, because tests drive real browsers and databases on small machines.
const patience = { testTimeout: 180_000, hookTimeout: 300_000 };

const firstVisit = "tests/journeys/first-visit.test.ts";

export default defineConfig({
  test: {
    globalSetup: "tests/testing/global-setup.ts",
    maxWorkers: 2,
    projects: [
      { test: { name: "app", include: [firstVisit, "apps/web/src/**/*.test.ts"], ...patience } },
      {
        test: {
          name: "parts",
          include: ["{apps/worker,packages/*}/src/**/*.test.ts", "tests/manual.test.ts"],
          globalSetup: "tests/testing/published-data-notice.ts",
          // Loading the modules afresh for each file would take longer than most files' tests.
          isolate: false,
          ...patience,
        },
      },
      // Each file starts a lab or a worker and trains in it, so these are `npm run test:scenarios`.
      {
        test: {
          name: "scenarios",
          include: ["tests/{journeys,operations,recipes,releases}/*.test.ts"],
          exclude: [firstVisit],
          ...patience,
        },
      },
    ],
  },
});

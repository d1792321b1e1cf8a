import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

// Breaks a real lab in the middle of its runs. Most of the time goes on waiting for it to notice.
export default defineConfig({
  root: fileURLToPath(new URL("../..", import.meta.url)),
  test: {
    include: ["tests/faults/*.test.ts"],
    globalSetup: "tests/testing/global-setup.ts",
    testTimeout: 300_000,
    hookTimeout: 400_000,
    expect: { poll: { timeout: 120_000, interval: 100 } },
    reporters: "verbose",
    maxWorkers: 1,
  },
});

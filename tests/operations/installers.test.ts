import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ensureProgram, installerOf } from "../../apps/cli/src/programs/install.ts";
import { temporaryFolder } from "../testing/command.ts";

let folder: string;
let said: string[];

beforeEach(async () => {
  folder = await temporaryFolder();
  vi.stubEnv("TANDEM_CACHE", folder);
  said = [];
  vi.spyOn(process.stderr, "write").mockImplementation((line) => said.push(line.trimEnd()) > 0);
});

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  return rm(folder, { recursive: true });
});

function ensureWith(scripts: Record<string, string>) {
  const path = join(folder, "program");
  return ensureProgram({
    name: "Widget",
    find: async () => (existsSync(path) ? path : undefined),
    installers: Object.entries(scripts).map(([name, script]) =>
      installerOf(name, ["sh", "-c", script, path]),
    ),
    advice: async () => "Build it.",
  });
}

const broken = "echo unpacking; echo no such host >&2; exit 3";

test("an install that works in the end shows a line for each step, and no more", async () => {
  await ensureWith({ first: broken, second: 'echo unpacking; touch "$0"' });
  expect(said).toEqual([
    "Widget is missing. Installing it with first…",
    "That did not work. Installing it with second…",
  ]);
});

test("one that fails shows what its installers printed", async () => {
  await expect(ensureWith({ first: broken })).rejects.toThrow("Build it.");
  expect(said.at(-1)).toMatch(/With first, sh ended with status 3:.*no such host/s);
  expect(said.at(-1)).toContain("unpacking");
});

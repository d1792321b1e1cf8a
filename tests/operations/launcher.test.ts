import { mkdir, rm, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeEach, expect, test } from "vitest";
import { checkout } from "../../bin/folders.js";
import { tandem } from "../testing/command.ts";

const folder = join(checkout, ".turbo", "launcher test");
const part = join(folder, "part.ts");
const run = () =>
  tandem([join(folder, "main.ts"), "given"], {
    through: [process.execPath, join(checkout, "bin", "run.js")],
  });

beforeEach(async () => {
  await mkdir(folder, { recursive: true });
  const main = `
    import { sum } from "@tandem/core/common";
    import { z } from "zod";
    const { value } = await import("./part.ts");
    console.log(sum([z.number().parse(value), 10]), process.argv[2], import.meta.filename);`;
  await writeFile(join(folder, "main.ts"), main);
  await writeFile(part, "export const value: number = 1;");
});
afterAll(() => rm(folder, { recursive: true }));

test("runs a program as it is now, even after an edit that keeps its size and time", async () => {
  expect((await run()).stdout).toBe(`11 given ${join(folder, "main.ts")}\n`);
  const { atime, mtime } = await stat(part);
  await writeFile(part, "export const value: number = 2;");
  await utimes(part, atime, mtime);
  expect((await run()).stdout).toMatch(/^12 /);
});

test("lets several processes start at once after a change", async () => {
  await writeFile(part, `export const value = 3; // ${Date.now()}`);
  for (const { stdout } of await Promise.all([run(), run(), run()])) expect(stdout).toMatch(/^13 /);
});

test("names a file that is broken or gone, and does not run what it once held", async () => {
  expect((await run()).status).toBe(0);
  const failure = { status: 1, stdout: "", stderr: expect.stringContaining("part.ts") };
  await writeFile(part, "export const = 1;");
  expect(await run()).toEqual(failure);
  await rm(part);
  expect(await run()).toEqual(failure);
});

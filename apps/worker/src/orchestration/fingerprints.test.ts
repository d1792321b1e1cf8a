import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Fingerprints, hashOfCode } from "./fingerprints.ts";

async function folderOf(files) {
  const root = await mkdtemp(join(tmpdir(), "tandem-fingerprint-"));
  onTestFinished(() => rm(root, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), text, { mode: 0o755 });
  }
  return root;
}

test.each([
  ["apps/worker/src/jobs/play.ts", true],
  ["apps/worker/src/browser/page/new-file.ts", true],
  ["apps/worker/trainer/tandem_trainer/main.py", true],
  ["apps/worker/trainer/requirements.txt", true],
  ["packages/core/src/scoring/live.ts", true],
  ["package-lock.json", true],
  ["apps/worker/src/worker.test.ts", false],
  ["apps/worker/src/testing/lab.ts", false],
  ["apps/worker/trainer/tests/test_main.py", false],
  ["apps/worker/trainer/tandem_trainer/__pycache__/main.pyc", false],
  ["packages/core/node_modules/zod/index.js", false],
  ["packages/core/.turbo/turbo-typecheck.log", false],
  ["packages/agent/dist/index.js", false],
  ["apps/web/src/proxy.ts", false],
  ["docs/architecture.md", false],
])("whether %s counts as code is %s", async (path, counts) => {
  const files = { "apps/worker/src/jobs/play.ts": "a", "packages/db/src/store.ts": "b" };
  const [before, after] = [await folderOf(files), await folderOf({ ...files, [path]: "c" })];
  expect(hashOfCode(before) !== hashOfCode(after)).toBe(counts);
});

test("a browser that is upgraded in place is noticed", async () => {
  const script = (version) => `#!/bin/sh\necho Chromium ${version} built on Debian 12.1`;
  const cacheFolder = await folderOf({ chromium: script("140.0.1.2") });
  const chromium = join(cacheFolder, "chromium");
  const fingerprints = new Fingerprints({ cacheFolder, chromium });
  expect(fingerprints.current.browser).toBe("140.0.1.2");
  await writeFile(chromium, script("141.0.0.10"));
  expect(fingerprints.refresh().browser).toBe("141.0.0.10");
});

test("an edit that is undone still counts as a change, so that runners are replaced", async () => {
  const miniwobPages = await folderOf({ "core/core.js": "a", "miniwob/task.html": "" });
  const fingerprints = new Fingerprints({
    cacheFolder: miniwobPages,
    miniwobPages,
    chromium: process.execPath,
  });
  const before = fingerprints.current;
  expect(fingerprints.refresh()).toBe(before);
  for (const text of ["bb", "a"]) {
    await writeFile(join(miniwobPages, "core/core.js"), text);
    fingerprints.refresh();
  }
  expect(fingerprints.current).toEqual(before);
  expect(fingerprints.current).not.toBe(before);
});

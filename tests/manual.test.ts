import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const root = fileURLToPath(new URL("..", import.meta.url));

const git = (...parameters) =>
  execFileSync("git", parameters, { cwd: root, encoding: "utf8" }).trim().split("\n");

const pages = git("ls-files", "*.md");

const proseOf = (page) => readFileSync(join(root, page), "utf8").replace(/^```.*?^```/gms, "");

/** As GitHub makes them. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(
    ([, path, anchor]) => ({
      from: page,
      to: path ? join(dirname(page), path) : page,
      anchor,
    }),
  );

const isBroken = ({ to, anchor }) =>
  !existsSync(join(root, to)) || (anchor !== undefined && !anchorsOf(to).includes(anchor));

test("every link in the manual leads to a file, and to a heading of it", () => {
  expect(pages.flatMap(linksOf).filter(isBroken)).toEqual([]);
});

test("every page that code, examples and messages name exists", () => {
  const mentions = git("grep", "-IoE", "docs/[a-z/-]+\\.md(#[a-z0-9-]+)?").map((line) => {
    const [from, to, anchor] = line.split(/[:#]/);
    return { from, to, anchor };
  });
  expect(mentions.filter(isBroken)).toEqual([]);
});

test("the README leads to every page", () => {
  const listed = linksOf("README.md").map(({ to }) => to);
  expect(pages.filter((page) => page.startsWith("docs/") && !listed.includes(page))).toEqual([]);
});

import { describe, expect, it } from "vitest";
import {
  excerptOf,
  isHeartbeat,
  isReadOnlyUrl,
  isSignOutUrl,
  readOnlyUrlsSchema,
} from "./writes.ts";

describe("read-only URLs", () => {
  const listed = ["/search", "/reports/*", "/rpc?call=list", "wss://live.test/feed"];

  it.each([
    ["https://shop.test/search?q=mug", true],
    ["https://shop.test/search/", true],
    ["https://shop.test/search/delete", false],
    ["https://shop.test/delete?next=/search", false],
    ["https://shop.test/reports/2024/may", true],
    ["https://shop.test/reports/..%2fdelete", false],
    ["https://shop.test/rpc?page=2&call=list", true],
    ["https://shop.test/rpc?call=list&call=delete", false],
    ["https://shop.test/rpc", false],
    ["wss://live.test/feed", true],
    ["wss://shop.test/feed", false],
  ])("have %s: %s", (url, expected) => {
    expect(isReadOnlyUrl(listed, url)).toBe(expected);
  });

  it.each(["search", "", "*", "https://", "/a b"])("cannot have the entry %j", (entry) => {
    expect(readOnlyUrlsSchema.safeParse([entry]).success).toBe(false);
  });
});

it.each([
  ["/admin/logout/", true],
  ["/users/sign_out?next=/", true],
  ["/Account/LogOff.aspx", true],
  ["/wp-login.php?action=logout", true],
  ["/search?q=logout", false],
  ["/blog/logout-buttons", false],
  ["/icons/logout.svg", false],
])("takes %s for signing out: %s", (path, expected) => {
  expect(isSignOutUrl(`https://shop.test${path}`)).toBe(expected);
});

it.each([
  ["ping", true],
  ['{"type":"ping"}', true],
  ['{"event":"pusher:ping","data":{}}', true],
  ["ping everyone", false],
  ['{"type":"ping","user":7}', false],
])("takes %s for a heartbeat: %s", (message, expected) => {
  expect(isHeartbeat("wss://shop.test/live", message)).toBe(expected);
});

it("keeps a body short, and free of what PostgreSQL refuses", () => {
  expect(excerptOf(`\0${"a".repeat(3_998)}😀`)).toBe(`\uFFFD${"a".repeat(3_998)}\uFFFD…`);
});

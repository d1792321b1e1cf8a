import { describe, expect, it } from "vitest";
import { bodyExcerptOf, excerptOf, isReadOnlyUrl, readOnlyUrlsSchema } from "./writes.ts";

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
  ["user=ada&new_password1=s3cret&next=1", "user=ada&new_password1=(hidden)&next=1"],
  ['{"password": "s3\\"cret","a":1}', '{"password": "(hidden)","a":1}'],
  ['name="user[password]"\r\n\r\ns3cret\r\n--', 'name="user[password]"\r\n\r\n(hidden)\r\n--'],
])("hides the password in %j", (body, shown) => {
  expect(bodyExcerptOf(body)).toBe(shown);
});

it("keeps a body short, and free of what PostgreSQL refuses", () => {
  expect(excerptOf(`\0${"a".repeat(3_998)}😀`)).toBe(`\uFFFD${"a".repeat(3_998)}\uFFFD…`);
});

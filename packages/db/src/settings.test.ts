import { expect, test } from "vitest";
import { readStoreSettings } from "./settings.ts";

const bucket = {
  S3_ENDPOINT: "https://s3.example.com/",
  S3_BUCKET: "lab",
  S3_ACCESS_KEY_ID: "id",
  S3_SECRET_ACCESS_KEY: "hunter2\n",
};

test("empty variables are unset, and a bucket needs only four", () => {
  expect(readStoreSettings({ REDIS_URL: "", S3_BUCKET: " " })).toEqual({});
  expect(readStoreSettings({ ...bucket, S3_PREFIX: "/labs/main/" }).s3).toEqual({
    endpoint: "https://s3.example.com",
    bucket: "lab",
    prefix: "labs/main",
    region: "us-east-1",
    pathStyle: true,
    credentials: { accessKeyId: "id", secretAccessKey: "hunter2" },
  });
});

test("part of a bucket's settings is refused, and never falls back to the folder", () => {
  expect(() => readStoreSettings({ S3_BUCKET: "lab", S3_ACCESS_KEY_ID: "id" })).toThrow(
    "S3_ENDPOINT: must be set, since S3_BUCKET is.\nS3_SECRET_ACCESS_KEY: must be set",
  );
});

test("missing keys never mean the machine's role", () => {
  const keyless = { ...bucket, S3_ACCESS_KEY_ID: "", S3_SECRET_ACCESS_KEY: "" };
  expect(() => readStoreSettings(keyless)).toThrow("S3_ACCESS_KEY_ID: must be set");
});

test.each([
  ["REDIS_URL", "cache:6379"],
  ["REDIS_URL", "redis://"],
  ["REDIS_URL", "redis://:hunter2/x@cache"],
  ["REDIS_URL", "redis://cache/queue"],
  ["S3_ENDPOINT", "s3.example.com"],
  ["S3_ENDPOINT", "https://id:hunter2@s3.example.com"],
  ["S3_BUCKET", "s3://lab"],
  ["S3_PREFIX", "a/../b"],
  ["S3_FORCE_PATH_STYLE", "maybe"],
  ["S3_USE_AWS_CREDENTIALS", "true"],
])("%s=%s is refused by name, without its value", (name, value) => {
  const read = () => readStoreSettings({ ...bucket, [name]: value });
  expect(read).toThrow(new RegExp(`^${name}: must (?!.*hunter2)`));
});

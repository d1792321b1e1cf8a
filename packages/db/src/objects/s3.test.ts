import { once } from "node:events";
import { createServer } from "node:http";
import { devNull } from "node:os";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { readStoreSettings } from "../settings.ts";
import { S3Objects } from "./s3.ts";

const ROLES = "/latest/meta-data/iam/security-credentials/";

let server;
let url;
/** The key's id and the session token of each write. */
let writes;
let metadataRequests;

/** Stands in for a bucket, and for version 2 of EC2's metadata service. */
function answer({ method, url: path, headers }, response) {
  if (!path.startsWith("/latest/")) {
    const token = headers["x-amz-security-token"];
    writes.push([headers.authorization.match(/Credential=(\w+)/)[1], token]);
    if (token !== "old") return response.end();
    const error = "<Code>ExpiredToken</Code><Message>The provided token has expired.</Message>";
    return response.writeHead(400).end(`<Error>${error}</Error>`);
  }
  metadataRequests++;
  if (method === "PUT") return response.end("pass");
  if (headers["x-aws-ec2-metadata-token"] !== "pass") return response.writeHead(401).end();
  if (path === ROLES) return response.end("lab");
  const Expiration = new Date(Date.now() + 3_600_000).toISOString();
  const keys = { AccessKeyId: "ROLE", SecretAccessKey: "secret", Token: "of-role" };
  response.end(JSON.stringify({ Code: "Success", Type: "AWS-HMAC", ...keys, Expiration }));
}

beforeEach(async () => {
  [writes, metadataRequests] = [[], 0];
  server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  url = `http://127.0.0.1:${server.address().port}`;
  // The SDK must find nothing of this machine's, and ask no server but the stand-in.
  for (const name of Object.keys(process.env)) if (/^AWS_/.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv("AWS_CONFIG_FILE", devNull);
  vi.stubEnv("AWS_SHARED_CREDENTIALS_FILE", devNull);
  vi.stubEnv("AWS_EC2_METADATA_SERVICE_ENDPOINT", url);
});
afterEach(() => {
  vi.unstubAllEnvs();
  server.close().closeAllConnections();
});

function write(variables) {
  const { s3 } = readStoreSettings({ S3_ENDPOINT: url, S3_BUCKET: "lab", ...variables });
  return new S3Objects(s3).write("a", Buffer.from("b"));
}
const keys = { S3_ACCESS_KEY_ID: "OWN", S3_SECRET_ACCESS_KEY: "secret" };

test("sends a session token with its keys, and asks for no role", async () => {
  await write({ ...keys, S3_SESSION_TOKEN: "new" });
  expect([writes, metadataRequests]).toEqual([[["OWN", "new"]], 0]);
});

test("says what to do about a token that has expired", async () => {
  await expect(write({ ...keys, S3_SESSION_TOKEN: "old" })).rejects.toThrow(
    "a new S3_SESSION_TOKEN",
  );
});

test("signs as the instance's role when asked to", async () => {
  await write({ S3_USE_AWS_CREDENTIALS: "true" });
  expect(writes).toEqual([["ROLE", "of-role"]]);
});

test("says so where there is no role", async () => {
  vi.stubEnv("AWS_EC2_METADATA_DISABLED", "true");
  await expect(write({ S3_USE_AWS_CREDENTIALS: "true" })).rejects.toThrow(
    "Give this machine a role",
  );
});

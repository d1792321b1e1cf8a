import type { S3 } from "@aws-sdk/client-s3";
import { messageOf } from "@tandem/core/common";
import type { S3Settings } from "../settings.ts";
import { type ObjectStore, StorageError, type StoredObject } from "./object-store.ts";

const ATTEMPTS = 6;

/** By the name of the server's error. */
const ADVICE: Record<string, string> = {
  NoSuchBucket: "Check S3_BUCKET.",
  InvalidAccessKeyId: "Check S3_ACCESS_KEY_ID.",
  SignatureDoesNotMatch: "Check S3_SECRET_ACCESS_KEY.",
  InvalidToken: "Check S3_SESSION_TOKEN.",
  ExpiredToken:
    "Start again with a new S3_SESSION_TOKEN and its keys, or use S3_USE_AWS_CREDENTIALS.",
  CredentialsProviderError:
    "Give this machine a role, or set S3's keys in place of S3_USE_AWS_CREDENTIALS.",
  AccessDenied: "The key must be allowed to get, put, list and delete the bucket's objects.",
  AuthorizationHeaderMalformed: "Check S3_REGION.",
  PermanentRedirect: "Check S3_ENDPOINT and S3_REGION.",
  RequestTimeTooSkewed: "Set this machine's clock.",
};

const isNamed = (error: unknown, name: string): boolean =>
  error instanceof Error && error.name === name;

async function connect(settings: S3Settings): Promise<S3> {
  // Loaded here, so that a lab without a bucket never waits for it.
  const { S3 } = await import("@aws-sdk/client-s3");
  // It would warn users of Node.js 20 about later versions than the one that is pinned.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
  const { endpoint, region, pathStyle, credentials } = settings;
  return new S3({
    endpoint,
    region,
    forcePathStyle: pathStyle,
    // A copy, since the SDK writes into it.
    credentials: credentials && { ...credentials },
    // A profile that says "auto" would have it ask a cloud's metadata service.
    defaultsMode: "standard",
    maxAttempts: ATTEMPTS,
    // Many compatible servers refuse the newer checksums. The signature covers the bytes.
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
    requestHandler: { connectionTimeout: 10_000, socketTimeout: 60_000 },
  });
}

export class S3Objects implements ObjectStore {
  readonly place: string;
  private readonly bucket: { Bucket: string };
  private readonly prefix: string;
  private client: Promise<S3> | undefined;

  constructor(private readonly settings: S3Settings) {
    const { bucket, prefix, endpoint } = settings;
    this.bucket = { Bucket: bucket };
    this.prefix = prefix ? `${prefix}/` : "";
    this.place = `s3://${bucket}/${this.prefix} at ${endpoint}`;
  }

  create(): Promise<void> {
    return this.ask("open", async (s3) => {
      try {
        await s3.listObjectsV2({ ...this.bucket, Prefix: this.prefix, MaxKeys: 1 });
      } catch (error) {
        if (!isNamed(error, "NoSuchBucket")) throw error;
        await s3.createBucket(this.bucket);
      }
    });
  }

  async write(name: string, content: Uint8Array): Promise<void> {
    await this.ask("write to", (s3) => s3.putObject({ ...this.keyOf(name), Body: content }));
  }

  read(name: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
    return this.ask("read from", async (s3) => {
      try {
        const { Body } = await s3.getObject(this.keyOf(name));
        return Buffer.from((await Body?.transformToByteArray()) ?? []);
      } catch (error) {
        if (isNamed(error, "NoSuchKey")) return undefined;
        throw error;
      }
    });
  }

  async *list(folder: string): AsyncIterable<StoredObject> {
    const below = { ...this.bucket, Prefix: this.prefix + folder };
    let next: string | undefined;
    do {
      const page = await this.ask("list", (s3) =>
        s3.listObjectsV2({ ...below, ContinuationToken: next }),
      );
      for (const { Key = "", Size = 0, LastModified = new Date() } of page.Contents ?? []) {
        yield { name: Key.slice(this.prefix.length), bytes: Size, writtenAt: LastModified };
      }
      next = page.NextContinuationToken;
    } while (next);
  }

  async delete(name: string): Promise<void> {
    await this.ask("delete from", (s3) => s3.deleteObject(this.keyOf(name)));
  }

  async deleteIfOlder(name: string, time: Date): Promise<boolean> {
    const found = await this.ask("read from", (s3) =>
      s3.headObject(this.keyOf(name)).catch((error: unknown) => {
        if (!isNamed(error, "NotFound")) throw error;
      }),
    );
    // Its time is rounded down to the second.
    const isOlder = Number(found?.LastModified ?? time) + 1000 <= Number(time);
    if (isOlder) await this.delete(name);
    return isOlder;
  }

  private keyOf(name: string): { Bucket: string; Key: string } {
    return { ...this.bucket, Key: this.prefix + name };
  }

  private async ask<Answer>(verb: string, request: (s3: S3) => Promise<Answer>): Promise<Answer> {
    this.client ??= connect(this.settings);
    try {
      return await request(await this.client);
    } catch (cause) {
      const advice = cause instanceof Error ? ADVICE[cause.name] : undefined;
      const reason = messageOf(cause).split("\n")[0]?.replace(/\.$/, "");
      throw new StorageError(
        `cannot ${verb} ${this.place}: ${reason}. ${advice ?? "Check S3_ENDPOINT, and that its server is well."}`,
        { cause },
      );
    }
  }
}

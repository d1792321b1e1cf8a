import { errorCode } from "@tandem/core/common";

export interface StoredObject {
  name: string;
  bytes: number;
  writtenAt: Date;
}

/** The storage failed. The message says where and why. */
export class StorageError extends Error {
  override readonly name = "StorageError";
  /** The cause's, such as ENOSPC. */
  readonly code = errorCode(this.cause);
}

/** Files in a folder or a bucket, by names with `/` between their parts. None is seen half-written. */
export interface ObjectStore {
  /** Where they are, in words that hold no secret. */
  readonly place: string;
  /** Makes the folder or bucket, if there is none. */
  create(): Promise<void>;
  /** With `flush: false` it is quicker, but a power cut may leave the file empty. */
  write(name: string, content: Uint8Array, options?: { flush: boolean }): Promise<void>;
  read(name: string): Promise<Uint8Array<ArrayBuffer> | undefined>;
  /** Everything below `folder`, which is empty or ends with `/`. */
  list(folder: string): AsyncIterable<StoredObject>;
  /** One that is already gone is no error. */
  delete(name: string): Promise<void>;
  /** True if it deleted one. It looks and then deletes, so a write between the two is lost. */
  deleteIfOlder(name: string, time: Date): Promise<boolean>;
}

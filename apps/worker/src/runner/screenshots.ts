import type { BlobStore } from "@tandem/db";

/** Keeps the newest screenshot at hand, which a model is about to be shown, to spare a trip to the bucket. */
export class ScreenshotStore {
  private newest?: { hash: string; image: Uint8Array };

  constructor(private readonly blobs: BlobStore) {}

  async put(image: Uint8Array): Promise<string> {
    const hash = await this.blobs.put(image);
    this.newest = { hash, image };
    return hash;
  }

  async get(hash: string): Promise<Uint8Array<ArrayBuffer>> {
    return this.newest?.hash === hash ? new Uint8Array(this.newest.image) : this.blobs.get(hash);
  }
}

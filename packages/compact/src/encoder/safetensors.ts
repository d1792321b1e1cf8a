import { openSync, readSync } from "node:fs";
import { at } from "@tandem/core/common";
import { z } from "zod";

const LENGTH_BYTES = 8;
const entrySchema = z.object({
  dtype: z.literal("F32"),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

/** A file of weights, which stays open. It is read in pieces, since most of a vocabulary is never needed. */
export class Safetensors {
  private readonly file: number;
  private readonly header: Record<string, unknown>;
  private readonly start: number;

  constructor(private readonly path: string) {
    this.file = openSync(path, "r");
    const length = Number(this.read(new BigUint64Array(1), 0)[0]);
    this.header = JSON.parse(this.read(Buffer.alloc(length), LENGTH_BYTES).toString());
    this.start = LENGTH_BYTES + length;
  }

  tensor(name: string): { shape: number[]; data: Float32Array } {
    const { shape, data_offsets } = entrySchema.parse(this.header[name]);
    const size = shape.reduce((product, each) => product * each);
    return { shape, data: this.read(new Float32Array(size), this.start + data_offsets[0]) };
  }

  /** One row of a matrix. */
  row(name: string, index: number): Float32Array {
    const { shape, data_offsets } = entrySchema.parse(this.header[name]);
    const row = new Float32Array(at(shape, 1));
    return this.read(row, this.start + data_offsets[0] + index * row.byteLength);
  }

  private read<View extends NodeJS.ArrayBufferView>(view: View, position: number): View {
    if (readSync(this.file, view, 0, view.byteLength, position) < view.byteLength)
      throw new Error(`${this.path} ends too early. Delete it, and it is downloaded again.`);
    return view;
  }
}

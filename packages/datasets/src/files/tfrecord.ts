import { type Fields, InputError, messageOf } from "@tandem/core/common";
import crc32c from "crc-32/crc32c.js";
import protobuf from "protobufjs";
import { describeBytes, limits } from "./limits.ts";
import type { Batches } from "./record.ts";
import type { Chunks } from "./streams.ts";

/** A record is its length (8 bytes), that length's checksum (4), its data, and their checksum (4). */
export const TFRECORD_HEADER_BYTES = 12;
const CHECKSUM_BYTES = 4;

// `tf.train.Example`. Whole numbers are read as unsigned, since ids may pass 2^63.
const exampleType = protobuf
  .parse(`syntax = "proto3";
    message Example { Features features = 1; }
    message Features { map<string, Feature> feature = 1; }
    message Feature { Bytes bytes = 1; Floats floats = 2; Integers integers = 3; }
    message Bytes { repeated bytes value = 1; }
    message Floats { repeated float value = 1; }
    message Integers { repeated uint64 value = 1; }`)
  .root.lookupType("Example");

type Feature = Partial<Record<"bytes" | "floats" | "integers", { value?: unknown[] }>>;

function isChecksummed(bytes: Buffer, length: number): boolean {
  const crc = crc32c.buf(bytes.subarray(0, length));
  const masked = (((crc >>> 15) | (crc << 17)) + 0xa282ead8) >>> 0;
  return masked === bytes.readUInt32LE(length);
}

export function isTfRecord(head: Buffer): boolean {
  return head.length >= TFRECORD_HEADER_BYTES && isChecksummed(head, 8);
}

/** Each feature is a list: of byte arrays, of floats, or of whole numbers written as strings. */
export async function* tfRecords(chunks: Chunks, name: string): Batches {
  let parts: Buffer[] = [];
  let held = 0;
  let dataLength: number | undefined;
  let number = 1;
  const place = (): string => `${name}, record ${number}`;
  const needed = (): number =>
    dataLength === undefined ? TFRECORD_HEADER_BYTES : dataLength + CHECKSUM_BYTES;

  for await (const chunk of chunks) {
    parts.push(chunk);
    held += chunk.length;
    while (held >= needed()) {
      const [first] = parts;
      const bytes = first && parts.length === 1 ? first : Buffer.concat(parts);
      parts = [bytes.subarray(needed())];
      held -= needed();
      if (!isChecksummed(bytes, needed() - CHECKSUM_BYTES)) {
        throw InputError.at(place(), "is damaged: its checksum does not match.");
      }
      if (dataLength === undefined) {
        dataLength = Number(bytes.readBigUInt64LE());
        if (dataLength <= limits.recordBytes) continue;
        throw InputError.at(
          place(),
          `is larger than the limit of ${describeBytes(limits.recordBytes)}.`,
        );
      }
      yield [{ fields: decodeExample(bytes.subarray(0, dataLength), place()), place: place() }];
      dataLength = undefined;
      number++;
    }
  }
  if (held > 0 || dataLength !== undefined) {
    throw InputError.at(place(), "the file ends inside this record.");
  }
}

function decodeExample(bytes: Buffer, place: string): Fields {
  try {
    const example = exampleType.toObject(exampleType.decode(bytes), { longs: String });
    return Object.fromEntries(
      Object.entries<Feature>(example.features?.feature ?? {}).map(([key, feature]) => [
        key,
        (feature.bytes ?? feature.floats ?? feature.integers)?.value ?? [],
      ]),
    );
  } catch (error) {
    throw InputError.at(place, `is not a tf.train.Example (${messageOf(error)}).`);
  }
}

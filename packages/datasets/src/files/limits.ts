import { MAX_IMAGE_PIXELS } from "@tandem/core/gui";

const MEBIBYTE = 2 ** 20;

/** Each is well above what the published datasets bring. docs/reference/datasets.md lists them. */
export const limits = {
  /** A file that is decoded whole, such as an upload of predictions. */
  textBytes: 256 * MEBIBYTE,
  /** A JSON value or TFRecord record. A Mind2Web task holds every page's raw HTML. */
  recordBytes: 256 * MEBIBYTE,
  /** A Parquet row group's columns, once decompressed. */
  rowGroupBytes: 2048 * MEBIBYTE,
  nesting: 64,
  htmlNesting: 2000,
  imageBytes: 128 * MEBIBYTE,
  imagePixels: MAX_IMAGE_PIXELS,
  /** Files and folders, in an archive or a folder. */
  entries: 1_000_000,
  /** How many times compressed data may grow, once it is past `freeExpansionBytes`. */
  expansion: 500,
  freeExpansionBytes: 64 * MEBIBYTE,
} as const;

export function describeBytes(bytes: number): string {
  return `${Math.round(bytes / MEBIBYTE)} MiB`;
}

export function expandsTooFar(compressed: number, expanded: number): boolean {
  return expanded > limits.freeExpansionBytes && expanded > compressed * limits.expansion;
}

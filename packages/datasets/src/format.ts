import type { Fields } from "@tandem/core/common";
import type { Step } from "@tandem/core/gui";
import type { OfflineProtocolName } from "@tandem/core/scoring";
import type { Batches, FileRecord } from "./files/record.ts";
import type { Screenshot, Screenshots } from "./screenshots.ts";

/** A step as a format gives it, before its split and its screenshot's size are filled in. */
export interface RawStep {
  step: Step;
  screenshot?: Screenshot | undefined;
}

/** What a format may use while it reads one file. */
export interface FileContext {
  /** What messages call the file. */
  name: string;
  /** The file's name, then those of the folders around it within the dataset. */
  pathNames: readonly string[];
  screenshots: Screenshots;
  /** A pass of its own over the file, for what can only be decided from all of it. */
  records(): Promise<Batches>;
  warn(message: string, place: string): void;
}

export type Convert = (record: FileRecord) => Promise<RawStep[]>;

/** A JSON file that lists the episodes of each split. */
export interface SplitListName {
  file: string;
  /** Given to the steps that it lists. */
  tags?: Readonly<Record<string, string>>;
}

export interface Format {
  defaultProtocol: OfflineProtocolName;
  /** Whether a file with this first record is in the format. Only field names may be used. */
  recognises(fields: Fields): boolean;
  /** For data that is published in several copies: what two copies of this record have in common. */
  identify?(record: FileRecord): string | undefined;
  /** Parquet columns that are not worth reading. */
  unusedFields?: readonly string[];
  /** The first of these that lies beside the data gives the splits. */
  splitLists?: readonly SplitListName[];
  /** The first of these that lies beside the data gives overlapping groups, as tags. */
  subsplitLists?: readonly SplitListName[];
  open(context: FileContext): Convert | Promise<Convert>;
}

export function hasFields(fields: Fields, ...names: string[]): boolean {
  return names.every((name) => name in fields);
}

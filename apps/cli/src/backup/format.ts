import { open } from "node:fs/promises";
import { InputError } from "@tandem/core/common";
import { innerPathSchema } from "@tandem/core/experiments";
import type { DatabaseTable } from "@tandem/db/maintenance";
import { z } from "zod";
import { hasCode } from "../../../../bin/lock.js";
import { type ArchiveEntry, DamagedArchiveError, readArchive } from "./archive.ts";

/** Raised when a release writes what earlier ones cannot read. Every format stays readable. */
export const FORMAT = 1;
export const MANIFEST = "tandem-backup.json";
/** The folders of a home that are carried as files. */
export const CARRIED_FOLDERS = ["secrets", "demonstrations"];
/** Belongs to one cluster, and a restored home makes its own. */
export const DATABASE_PASSWORD = "secrets/database-password";

const manifestSchema = z.object({
  format: z.literal(FORMAT),
  /** The release that wrote it. */
  tandem: z.string(),
  createdAt: z.iso.datetime(),
  /** The hashes of those that the database had had. */
  migrations: z.array(z.string()).min(1),
  tables: z.array(z.object({ name: z.string(), columns: z.array(z.string()) })),
  sequences: z.record(z.string(), z.string()),
});
export type BackupManifest = z.infer<typeof manifestSchema>;

export type Part =
  | { kind: "file"; path: string; content: Uint8Array }
  /** Gzipped lines of COPY's text. */
  | { kind: "rows"; table: DatabaseTable; content: Uint8Array }
  | { kind: "blob"; content: Uint8Array };

export const entryNames = {
  file: (path: string): string => `home/${path}`,
  rows: ({ name }: DatabaseTable, piece: number): string =>
    `tables/${encodeURIComponent(name)}/${piece}.gz`,
  blob: (hash: string): string => `blobs/${hash}`,
};

export const isCarried = (path: string): boolean =>
  innerPathSchema.safeParse(path).success &&
  CARRIED_FOLDERS.some((folder) => path.startsWith(`${folder}/`)) &&
  path !== DATABASE_PASSWORD;

function partOf({ name, content, hash }: ArchiveEntry, { tables }: BackupManifest): Part {
  const [folder, ...rest] = name.split("/");
  const path = rest.join("/");
  if (folder === "home" && isCarried(path)) return { kind: "file", path, content };
  if (folder === "blobs") {
    if (path === hash) return { kind: "blob", content };
    throw new DamagedArchiveError(`${JSON.stringify(name)} does not match its hash`);
  }
  const piece = Number.parseInt(rest[1] ?? "", 10);
  const table = tables.find((each) => entryNames.rows(each, piece) === name);
  if (table) return { kind: "rows", table, content };
  throw new DamagedArchiveError(`${JSON.stringify(name)} does not belong`);
}

function parseManifest(file: string, content: Uint8Array): BackupManifest {
  let document: unknown;
  try {
    document = JSON.parse(Buffer.from(content).toString());
  } catch {
    throw new DamagedArchiveError(`${MANIFEST} is not JSON`);
  }
  const writer = z.object({ format: z.number(), tandem: z.string() }).safeParse(document).data;
  if (writer && writer.format > FORMAT) {
    const cause = `Tandem ${writer.tandem} wrote it in format ${writer.format}, which is newer than this program.`;
    throw InputError.at(file, `${cause} Upgrade Tandem.`);
  }
  const { data } = manifestSchema.safeParse(document);
  if (!data) throw new DamagedArchiveError(`${MANIFEST} is not as Tandem writes it`);
  return data;
}

/** A tar file starts with the name of its first entry. Returns the file's size. */
async function recognise(file: string): Promise<number> {
  const handle = await open(file).catch((error: unknown) => {
    throw hasCode(error, "ENOENT") ? InputError.at(file, "no such file.") : error;
  });
  try {
    const stats = await handle.stat();
    if (!stats.isFile()) throw InputError.at(file, "is not a file. Name the backup itself.");
    const { buffer } = await handle.read(Buffer.alloc(MANIFEST.length));
    if (buffer.toString() === MANIFEST) return stats.size;
    const isGzip = buffer[0] === 0x1f && buffer[1] === 0x8b;
    throw InputError.at(
      file,
      isGzip
        ? "is gzipped. If it is a backup, gunzip it first."
        : "is not a file that `tandem backup` wrote.",
    );
  } finally {
    await handle.close();
  }
}

export interface BackupReader {
  signal: AbortSignal;
  onProgress(fraction: number): void;
}

/**
 * Gives `use` the manifest and the parts, which it must read to their end: only there is the backup
 * known to be whole. Throws `InputError` for one that is not.
 */
export async function readBackup<T>(
  file: string,
  { signal, onProgress }: BackupReader,
  use: (manifest: BackupManifest, parts: AsyncIterable<Part>) => Promise<T>,
): Promise<T> {
  const size = await recognise(file);
  const entries = readArchive(file, (bytes) => onProgress(bytes / size));
  async function* partsOf(manifest: BackupManifest): AsyncGenerator<Part> {
    for await (const entry of entries) {
      signal.throwIfAborted();
      yield partOf(entry, manifest);
    }
  }
  try {
    const first = await entries.next();
    if (first.done) throw new DamagedArchiveError("it is empty");
    const manifest = parseManifest(file, first.value.content);
    return await use(manifest, partsOf(manifest));
  } catch (error) {
    if (!(error instanceof DamagedArchiveError)) throw error;
    throw InputError.at(
      file,
      `is damaged: ${error.message}. Copy it again, or use another backup.`,
    );
  } finally {
    await entries.return(undefined);
  }
}

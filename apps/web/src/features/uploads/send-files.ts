import { InputError } from "@tandem/core/common";
import { z } from "zod";
import { withQuery } from "#ui/address.ts";

const PIECE_BYTES = 8 * 2 ** 20;
const FILES_AT_ONCE = 4;
const TRIES = 4;

const refusalSchema = z.object({ message: z.string() });

/** A file that was chosen with its folder keeps its path. */
export const pathOf = (file: File): string => file.webkitRelativePath || file.name;

interface Sending {
  upload: string;
  signal: AbortSignal;
  onSent(bytes: number): void;
}

/** Throws `InputError` when the lab refuses a file. */
export async function sendFiles(files: readonly File[], sending: Sending): Promise<void> {
  const waiting = files.values();
  async function work(): Promise<void> {
    for (const file of waiting) {
      let offset = 0;
      do {
        offset += await sendPiece(file, offset, sending);
      } while (offset < file.size);
    }
  }
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, work));
}

/** A piece may arrive twice, so one that is lost on the way is simply sent again. */
async function sendPiece(file: File, offset: number, sending: Sending): Promise<number> {
  const { upload, signal, onSent } = sending;
  const body = file.slice(offset, offset + PIECE_BYTES);
  const query = { path: pathOf(file), offset: String(offset), size: String(file.size) };
  const send = (tries: number): Promise<Response> =>
    fetch(withQuery(`/api/v1/uploads/${upload}`, query), { method: "PUT", body, signal }).catch(
      async (error: unknown) => {
        if (signal.aborted || tries === TRIES) throw error;
        await new Promise((resume) => setTimeout(resume, 1000 * tries));
        return send(tries + 1);
      },
    );
  const response = await send(1);
  if (!response.ok) {
    const refusal = refusalSchema.safeParse(await response.json().catch(() => undefined));
    throw InputError.at(
      query.path,
      refusal.data?.message ?? `the lab answered ${response.status}.`,
    );
  }
  onSent(body.size);
  return body.size;
}

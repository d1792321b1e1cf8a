import { createHash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { messageOf } from "@tandem/core/common";

/** Stored models were trained on its vectors, so another encoder needs another model format. */
const ENCODER = "Xenova/all-MiniLM-L6-v2";
const REVISION = "751bff37182d3f1213fa05d7196b954e230abad9";
const SHA256 = {
  "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
  "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
};
type EncoderPath = keyof typeof SHA256;

const DOWNLOAD_TIMEOUT_MS = 300_000;

async function download(path: EncoderPath): Promise<Uint8Array> {
  const hub = process.env.HF_ENDPOINT?.replace(/\/+$/, "") || "https://huggingface.co";
  const response = await fetch(`${hub}/${ENCODER}/resolve/${REVISION}/${path}`, {
    signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS),
  });
  if (!response.ok) throw new Error(`the hub answered ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (createHash("sha256").update(bytes).digest("hex") === SHA256[path]) return bytes;
  throw new Error("its hash is not the pinned one");
}

/** One of the encoder's files. The first call on a machine downloads it. */
export async function encoderFile(path: EncoderPath): Promise<Uint8Array> {
  const home = process.env.HF_HOME || join(homedir(), ".cache", "huggingface");
  const kept = join(home, "assets", "tandem", REVISION, path);
  if (existsSync(kept)) return readFile(kept);
  const bytes = await download(path).catch((error: unknown) => {
    throw new Error(
      `Could not download ${path} of the text encoder ${ENCODER}: ${messageOf(error)}. Set HF_ENDPOINT to a mirror of the Hugging Face hub, or copy the file to ${kept}.`,
    );
  });
  // Several runners may download it at once.
  const draft = `${kept}.${randomUUID()}`;
  await mkdir(dirname(kept), { recursive: true });
  try {
    await writeFile(draft, bytes, { flush: true });
    await rename(draft, kept);
  } finally {
    await rm(draft, { force: true });
  }
  return bytes;
}

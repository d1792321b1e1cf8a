import type { BackendName } from "@tandem/core/agents";
import { findDownload, findModel, MissingBlobError } from "@tandem/db";
import { notFound } from "../api/errors.ts";
import { lookupText } from "../api/schemas.ts";
import type { RawRoute, RouteCall } from "./route.ts";

const imageSignatures = [
  { type: "image/png", signature: /^\x89PNG/ },
  { type: "image/jpeg", signature: /^\xff\xd8\xff/ },
  { type: "image/webp", signature: /^RIFF.{4}WEBP/s },
];

/** The header that has a browser save an answer under this name. */
export function attachment(name: string): Record<string, string> {
  const encoded = encodeURIComponent(name).replaceAll("'", "%27");
  return { "Content-Disposition": `attachment; filename*=UTF-8''${encoded}` };
}

export const screenshotRoute: RawRoute = {
  method: "GET",
  path: "/screenshots/{hash}",
  right: "read",
  summary: "Get the screenshot that a screen's `image` names",
  contentType: "image/*",
  async answer({ store, parameters: { hash = "" } }: RouteCall): Promise<Response> {
    const missing = notFound(`screenshot ${hash}`);
    const bytes = await store.blobs.get(hash).catch((error: unknown) => {
      throw error instanceof MissingBlobError ? missing : error;
    });
    const head = String.fromCharCode(...bytes.subarray(0, 12));
    const image = imageSignatures.find(({ signature }) => signature.test(head));
    if (!image) throw missing;
    return new Response(bytes, {
      headers: { "Content-Type": image.type, "Cache-Control": "private, max-age=86400, immutable" },
    });
  },
};

export const downloadRoute: RawRoute = {
  method: "GET",
  path: "/downloads/{hash}",
  right: "read",
  summary: "Get the file that an entry of a screen's `downloads` names",
  contentType: "application/octet-stream",
  async answer({ store, parameters: { hash = "" } }: RouteCall): Promise<Response> {
    const file = await findDownload(store.blobs, hash);
    if (!file) throw notFound(`download ${hash}`);
    return new Response(file.bytes, {
      headers: {
        "Content-Type": "application/octet-stream",
        ...attachment(file.name),
      },
    });
  },
};

function weightsRoute(
  backend: BackendName,
  { name, extension, summary }: { name: string; extension: string; summary: string },
): RawRoute {
  const contentType = "application/octet-stream";
  return {
    method: "GET",
    path: `/models/{id}/${name}`,
    right: "read",
    summary,
    contentType,
    async answer({ store, parameters: { id = "" } }: RouteCall): Promise<Response> {
      const model = lookupText.safeParse(id).success && (await findModel(store.db, id));
      if (!model) throw notFound(`model ${id}`);
      if (model.backend !== backend || model.weights === null)
        throw notFound(`${name} file of the ${model.backend} model ${id}`);
      const file = `${model.role}-${model.weights.slice(0, 8)}.${extension}`;
      return new Response(await store.blobs.get(model.weights), {
        headers: {
          "Content-Type": contentType,
          "Content-Disposition": `attachment; filename="${file}"`,
        },
      });
    },
  };
}

export const onnxRoute = weightsRoute("compact", {
  name: "onnx",
  extension: "onnx",
  summary: "Download a compact model as an ONNX file",
});

export const adapterRoute = weightsRoute("vlm", {
  name: "adapter",
  extension: "zip",
  summary: "Download a vision-language model's LoRA adapter, as PEFT saves it",
});

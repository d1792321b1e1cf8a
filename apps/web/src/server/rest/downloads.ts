import { findModelFile, MissingBlobError } from "@tandem/db";
import { notFound } from "../api/errors.ts";
import { lookupText } from "../api/schemas.ts";
import type { RawRoute, RouteCall } from "./route.ts";

const imageSignatures = [
  { type: "image/png", signature: /^\x89PNG/ },
  { type: "image/jpeg", signature: /^\xff\xd8\xff/ },
  { type: "image/webp", signature: /^RIFF.{4}WEBP/s },
];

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

export const onnxRoute: RawRoute = {
  method: "GET",
  path: "/models/{id}/onnx",
  right: "read",
  summary: "Download a model as an ONNX file",
  contentType: "application/octet-stream",
  async answer({ store, parameters: { id = "" } }: RouteCall): Promise<Response> {
    const model = lookupText.safeParse(id).success && (await findModelFile(store.db, id));
    if (!model) throw notFound(`model ${id}`);
    const name = `${model.role}-${model.weights.slice(0, 8)}.onnx`;
    return new Response(await store.blobs.get(model.weights), {
      headers: {
        "Content-Type": onnxRoute.contentType,
        "Content-Disposition": `attachment; filename="${name}"`,
      },
    });
  },
};

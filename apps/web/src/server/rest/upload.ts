import { innerPathSchema, uploadIdSchema } from "@tandem/core/experiments";
import { z } from "zod";
import { parseInput } from "../api/errors.ts";
import { authorise } from "../auth/caller.ts";
import { uploadName } from "../runs/upload-name.ts";
import type { RawRoute, RouteCall } from "./route.ts";

const bytes = z.coerce.number().int().nonnegative();

// The path is in the query: Next buffers and cuts the body of a request with an escape in its path.
const query = z.strictObject({
  path: innerPathSchema.describe("The file's path within the upload."),
  offset: bytes.default(0).describe("Where in the file this piece starts."),
  size: bytes.optional().describe("The whole file's. Without it, this piece is the last."),
});
const requestSchema = query.extend({ id: uploadIdSchema });

export const uploadRoute: RawRoute = {
  method: "PUT",
  path: "/uploads/{id}",
  right: "upload files",
  summary: "Send a file, or a piece of one, to an upload whose id you choose",
  contentType: "application/json",
  query,
  async answer({ store, request, caller, parameters }: RouteCall): Promise<Response> {
    const given = { ...Object.fromEntries(new URL(request.url).searchParams), ...parameters };
    const data = parseInput(requestSchema, given);
    const upload = store.uploads.open(uploadName(authorise(caller, "upload files"), data.id));
    const body = request.body?.values({ preventCancel: true }) ?? [];
    return Response.json(await upload.receive(data, body));
  },
};

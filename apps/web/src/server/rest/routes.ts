import type { OpenAPIObject } from "trpc-to-openapi";
import { onnxRoute, screenshotRoute } from "./downloads.ts";
import { eventsRoute } from "./events.ts";
import { openApiDocument } from "./openapi.ts";
import { procedureRoutes } from "./procedure-routes.ts";
import type { RawRoute, Route } from "./route.ts";
import { uploadRoute } from "./upload.ts";

let document: OpenAPIObject | undefined;

const documentRoute: RawRoute = {
  method: "GET",
  path: "/openapi.json",
  right: "open",
  summary: "Get this document",
  contentType: "application/json",
  async answer(): Promise<Response> {
    document ??= openApiDocument(rawRoutes);
    return Response.json(document);
  },
};

const rawRoutes = [documentRoute, eventsRoute, screenshotRoute, onnxRoute, uploadRoute];

/** Everything under /api/v1. */
export const routes: readonly Route[] = [...procedureRoutes(), ...rawRoutes];

import type { SiteRequest } from "@tandem/core/environments";

/** Without its headers and body, which may hold a key. */
export function describeRequest(request: string | Partial<SiteRequest> | undefined): string {
  if (typeof request !== "object") return request ?? "None";
  return [request.method ?? [], request.url ?? "The app's own"].flat().join(" ");
}

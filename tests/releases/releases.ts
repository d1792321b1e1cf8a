import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { compareNames } from "@tandem/core/common";

export const releasesFolder = fileURLToPath(new URL(".", import.meta.url));

export interface Act {
  request: object;
  action: object;
}

/** What a stored lab held and answered when it was made. Its secrets protect nothing. */
export interface Facts {
  /** The lab's own, and the member's. */
  tokens: { admin: string; member: string };
  member: { email: string; password: string };
  /** The cookie in the site's encrypted sign-in. */
  siteCookie: string;
  /** The path of a board that is shared by a link. */
  sharedPage: string;
  /** By the path of each GET. */
  answers: Record<string, object>;
  /** Other GETs and pages, which need only succeed. */
  paths: string[];
  screenshots: string[];
  /** Of the agent `depot`. */
  act: Act;
  /** Of other agents, by name. */
  acts?: Record<string, Act>;
}

/** Oldest first. */
export function listReleases(): { version: string; backup: string; api: string; facts: Facts }[] {
  return readdirSync(releasesFolder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .sort(compareNames)
    .map((version) => ({
      version,
      backup: join(releasesFolder, version, "lab.tar"),
      api: join(releasesFolder, version, "openapi.json"),
      facts: JSON.parse(readFileSync(join(releasesFolder, version, "facts.json"), "utf8")),
    }));
}

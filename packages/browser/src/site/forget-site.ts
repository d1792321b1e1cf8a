import type { SiteAccess } from "@tandem/core/environments";
import { z } from "zod";
import type { Tab } from "../chromium.ts";

const STORAGE =
  "file_systems,indexeddb,local_storage,service_workers,cache_storage,storage_buckets";
/** These two belong to the window, and only a document of the origin can reach them. */
const FORGET_WINDOW = `if (window === top) { sessionStorage.clear(); name = ""; }`;

const addedSchema = z.object({ identifier: z.string() });

/** Removes what a site's pages have stored in a tab that has left them, but for the sign-in's cookies. */
export async function forgetSite({ session }: Tab, { origins, signIn }: SiteAccess): Promise<void> {
  const [added] = await Promise.all([
    session.send("Page.addScriptToEvaluateOnNewDocument", { source: FORGET_WINDOW }),
    session.send("Network.clearBrowserCookies"),
    ...origins.map((origin) =>
      session.send("Storage.clearDataForOrigin", { origin, storageTypes: STORAGE }),
    ),
  ]);
  session.once("Page.domContentEventFired", () =>
    session.tell("Page.removeScriptToEvaluateOnNewDocument", addedSchema.parse(added)),
  );
  await session.send("Network.setCookies", { cookies: signIn?.cookies ?? [] });
}

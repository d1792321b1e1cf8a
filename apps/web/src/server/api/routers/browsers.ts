import { InputError } from "@tandem/core/common";
import { isOnSite, webUrlSchema } from "@tandem/core/environments";
import { type BrowserView, browserCommandSchema, browserViewSchema } from "@tandem/core/serving";
import { resolveSite, type Store } from "@tandem/db";
import { z } from "zod";
import { askWorker } from "../ask-worker.ts";
import { lookupText } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const byBrowserId = z.strictObject({
  id: z.string().regex(/^[\da-f-]{36}\.[\da-f-]{36}$/, "is not the id of a browser."),
});
const seen = lookupText.optional().describe("The `imageHash` of the picture that you have.");

const workerOf = (id: string): string | undefined => id.split(".")[0];

const viewIn = ({ vault }: Store, sealed: string): BrowserView =>
  browserViewSchema.parse(JSON.parse(vault.open(sealed)));

export const browsersRouter = router({
  open: route("record demonstrations", "POST", "/browsers", "Open the lab's browser on a site")
    .input(
      z.strictObject({
        site: lookupText.describe("The site's id or name."),
        url: webUrlSchema.optional().describe("By default its first origin, or its sign-in page."),
        signedOut: z.boolean().default(false).describe("Leaves the stored sign-in aside."),
      }),
    )
    .output(browserViewSchema)
    .mutation(async ({ ctx: { store, caller }, input: { site: reference, url, signedOut } }) => {
      const { id: siteId, name, origins } = await resolveSite(store.db, reference);
      if (url !== undefined && !isOnSite(url, origins)) {
        const problem = `is not on the site "${name}", whose origins are ${origins.join(", ")}.`;
        throw InputError.at("url", problem);
      }
      const member = { owner: caller.owner, name: caller.name };
      const order = { siteId, url: url && store.vault.seal(url), signedOut, member };
      return viewIn(store, await askWorker(store, "openBrowser", order));
    }),

  look: route("record demonstrations", "GET", "/browsers/{id}", "See your browser's screen")
    .input(byBrowserId.extend({ seen }))
    .output(browserViewSchema)
    .query(async ({ ctx: { store, caller }, input }) => {
      const request = { ...input, owner: caller.owner };
      return viewIn(store, await askWorker(store, "driveBrowser", request, workerOf(input.id)));
    }),

  send: route(
    "record demonstrations",
    "POST",
    "/browsers/{id}/commands",
    "Act in your browser, or record a demonstration",
  )
    .input(byBrowserId.extend({ command: browserCommandSchema, seen }))
    .output(browserViewSchema)
    .mutation(async ({ ctx: { store, caller }, input }) => {
      const command = store.vault.seal(JSON.stringify(input.command));
      const request = { ...input, command, owner: caller.owner };
      return viewIn(store, await askWorker(store, "driveBrowser", request, workerOf(input.id)));
    }),

  storeSignIn: route(
    "manage sites",
    "POST",
    "/browsers/{id}/sign-in",
    "Store your browser's sign-in as its site's",
  )
    .input(byBrowserId)
    .output(byBrowserId)
    .mutation(async ({ ctx: { store, caller }, input: { id } }) => {
      await askWorker(store, "storeBrowserSignIn", { id, owner: caller.owner }, workerOf(id));
      return { id };
    }),

  close: route("record demonstrations", "DELETE", "/browsers/{id}", "Close your browser")
    .input(byBrowserId)
    .output(byBrowserId)
    .mutation(async ({ ctx: { store, caller }, input: { id } }) => {
      await askWorker(store, "closeBrowser", { id, owner: caller.owner }, workerOf(id));
      return { id };
    }),
});

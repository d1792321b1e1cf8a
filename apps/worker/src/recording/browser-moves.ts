import type { Tab } from "@tandem/browser";
import { z } from "zod";
import type { Moves } from "./moves.ts";

const openingSchema = z.object({
  type: z.string(),
  message: z.string(),
  defaultPrompt: z.string().default(""),
});
const closedSchema = z.object({ result: z.boolean(), userInput: z.string() });
const navigatedSchema = z.object({ frame: z.object({ parentId: z.string().optional() }) });
const historySchema = z.object({
  entries: z.array(
    z.object({ id: z.number(), userTypedURL: z.string(), transitionType: z.string() }),
  ),
});

/** Records how each of a window's dialogs is answered, by whomever. */
export function followDialogs({ session }: Tab, moves: Moves): void {
  let open: z.infer<typeof openingSchema> | undefined;
  session.on("Page.javascriptDialogOpening", (event) => {
    open = openingSchema.parse(event);
  });
  session.on("Page.javascriptDialogClosed", (event) => {
    const { result: isAccepted, userInput: entered } = closedSchema.parse(event);
    if (open) moves.addDialog({ ...open, suggested: open.defaultPrompt, entered, isAccepted });
    open = undefined;
  });
}

/** Records the addresses that are entered in a window from now on. Only its history tells of them. */
export async function followAddressBar({ session }: Tab, moves: Moves): Promise<void> {
  const history = async (): Promise<z.infer<typeof historySchema>["entries"]> =>
    historySchema.parse(await session.send("Page.getNavigationHistory")).entries;
  const known = new Set((await history()).map(({ id }) => id));
  let left = { place: moves.all.length, screen: moves.latest.screen };
  const noteEntered = async (): Promise<void> => {
    const { place, screen } = left;
    const entered = (await history()).filter(({ id }) => !known.has(id) && known.add(id));
    for (const { userTypedURL, transitionType } of entered) {
      if (!/^(typed|address_bar)$/.test(transitionType)) continue;
      const { origin } = new URL(screen.url ?? userTypedURL);
      const text = userTypedURL.startsWith(`${origin}/`)
        ? userTypedURL.slice(origin.length)
        : userTypedURL;
      moves.add({ type: "navigate", text }, screen, place);
    }
  };
  session.on("Page.frameNavigated", (event) => {
    if (!navigatedSchema.parse(event).frame.parentId)
      left = { place: moves.all.length, screen: moves.latest.screen };
  });
  // The history cannot be read while a page is being replaced, and is then read for the next.
  session.on("Page.domContentEventFired", () => void noteEntered().catch(() => undefined));
}

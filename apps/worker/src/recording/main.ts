import { once } from "node:events";
import { Chromium } from "@tandem/browser";
import { messageOf } from "@tandem/core/common";
import type { RecordingOrder, RecordingOutcome } from "@tandem/core/environments";
import { personAtTerminal, scriptedPerson } from "./person.ts";
import { Recorder, WindowClosed } from "./recorder.ts";

// The process that `tandem record` starts. It needs no database: its one message holds all.

/** Rejects when the user, or the command, has had enough. */
const stopped = new Promise<never>((_, reject) => {
  for (const event of ["SIGINT", "SIGTERM", "SIGHUP", "disconnect"])
    process.on(event, () => reject(new WindowClosed()));
});
const [order]: RecordingOrder[] = await Promise.race([once(process, "message"), stopped]);
if (!order) throw new Error("The recorder got no order");

const unseen = new Chromium({ executablePath: order.chromium });
const seen = order.script ? unseen : new Chromium({ executablePath: order.chromium, headed: true });
const outcome: RecordingOutcome = { saved: 0 };
let recorder: Recorder | undefined;

async function record({ site, script, signIn, demonstrations }: RecordingOrder): Promise<void> {
  const person = script ? await scriptedPerson(script) : personAtTerminal;
  recorder = new Recorder({ seen, unseen }, person, site);
  const state = signIn ? await recorder.signIn() : undefined;
  if (demonstrations) await recorder.demonstrate(demonstrations);
  else outcome.signIn = state;
}

try {
  await Promise.race([record(order), stopped]);
} catch (error) {
  if (!(error instanceof WindowClosed)) outcome.failure = messageOf(error);
}
await Promise.all([seen.close(), unseen.close()]);
process.send?.({ ...outcome, saved: recorder?.saved ?? 0 }, () => process.exit(0));

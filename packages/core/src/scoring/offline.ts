import type { Action, Step } from "../gui/index.ts";
import type { OfflineProtocol, OfflineProtocolName } from "./protocol.ts";
import { aitw } from "./protocols/aitw.ts";
import { androidControlBox } from "./protocols/androidcontrol-box.ts";
import { androidControlDistance } from "./protocols/androidcontrol-distance.ts";
import { androidControlLenient } from "./protocols/androidcontrol-lenient.ts";
import { guiOdyssey } from "./protocols/gui-odyssey.ts";
import { mind2web } from "./protocols/mind2web.ts";
import { mind2webPoint } from "./protocols/mind2web-point.ts";
import { screenspot } from "./protocols/screenspot.ts";
import { tandem } from "./protocols/tandem.ts";
import type { Verdict } from "./verdict.ts";

export const offlineProtocols: Record<OfflineProtocolName, OfflineProtocol> = {
  tandem,
  screenspot,
  mind2web,
  "mind2web-point": mind2webPoint,
  "androidcontrol-box": androidControlBox,
  "androidcontrol-distance": androidControlDistance,
  "androidcontrol-lenient": androidControlLenient,
  aitw,
  "gui-odyssey": guiOdyssey,
};

/** Judges one action against a reference step. No action means an unparsable answer. */
export function judgeStep(
  protocol: OfflineProtocolName,
  step: Step,
  action: Action | undefined,
): Verdict {
  const verdict = offlineProtocols[protocol].judge(step, action);
  return action ? verdict : { ...verdict, cause: "unparsable" };
}

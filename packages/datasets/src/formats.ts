import { InputError, unknownValue } from "@tandem/core/common";
import type { Format } from "./format.ts";
import { aitw } from "./formats/aitw.ts";
import { androidControl } from "./formats/androidcontrol.ts";
import { guiOdyssey } from "./formats/gui-odyssey.ts";
import { mind2web } from "./formats/mind2web.ts";
import { mind2webActions } from "./formats/mind2web-actions.ts";
import { multimodalMind2web } from "./formats/multimodal-mind2web.ts";
import { screenSpot } from "./formats/screenspot.ts";
import { tandem } from "./formats/tandem.ts";

/** In the order that detection tries them. */
export const formatNames = [
  "tandem",
  "mind2web",
  "multimodal-mind2web",
  "mind2web-actions",
  "androidcontrol",
  "aitw",
  "gui-odyssey",
  "screenspot",
  "screenspot-xywh",
  "screenspot-xyxy",
] as const;
export type FormatName = (typeof formatNames)[number];

export const formats: Readonly<Record<FormatName, Format>> = {
  tandem,
  mind2web,
  "multimodal-mind2web": multimodalMind2web,
  "mind2web-actions": mind2webActions,
  androidcontrol: androidControl,
  aitw,
  "gui-odyssey": guiOdyssey,
  screenspot: screenSpot(),
  "screenspot-xywh": screenSpot("xywh"),
  "screenspot-xyxy": screenSpot("xyxy"),
};

export function toFormatName(given: string): FormatName {
  const name = formatNames.find((known) => known === given.trim().toLowerCase());
  if (!name) throw InputError.at("format", unknownValue("format", given, formatNames));
  return name;
}

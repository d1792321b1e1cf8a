import { InputError, messageOf } from "@tandem/core/common";
import type { Box, Element } from "@tandem/core/gui";
import protobuf from "protobufjs";
import { z } from "zod";
import { hintsOf, inReadingOrder, statesOf, tidy } from "./elements.ts";
import { compact } from "./fields.ts";

const text = z.string().optional();
const flag = z.boolean().optional();

/** A node as the JSON copies hold it. */
export const nodeSchema = z.object({
  bbox_pixels: z
    .object({ x_min: z.number(), y_min: z.number(), x_max: z.number(), y_max: z.number() })
    .optional(),
  class_name: text,
  content_description: text,
  hint_text: text,
  text,
  resource_name: text,
  resource_id: text,
  is_checkable: flag,
  is_checked: flag,
  is_clickable: flag,
  is_editable: flag,
  is_enabled: flag,
  is_focused: flag,
  is_long_clickable: flag,
  is_scrollable: flag,
  is_selected: flag,
  is_visible: flag,
});
type AndroidNode = z.infer<typeof nodeSchema>;

// The field numbers of AndroidEnv's accessibility forest, under the JSON copies' names.
const forestType = protobuf
  .parse(
    `syntax = "proto3";
    message Forest { repeated Window windows = 1; }
    message Window { Tree tree = 11; }
    message Tree { repeated Node nodes = 1; }
    message Rectangle { int32 x_min = 1; int32 y_min = 2; int32 x_max = 3; int32 y_max = 4; }
    message Node {
      Rectangle bbox_pixels = 2; string class_name = 3; string content_description = 4;
      string hint_text = 5; string text = 7; string resource_name = 10; bool is_checkable = 12;
      bool is_checked = 13; bool is_clickable = 14; bool is_editable = 15; bool is_enabled = 16;
      bool is_focused = 18; bool is_long_clickable = 19; bool is_scrollable = 21;
      bool is_selected = 22; bool is_visible = 23;
    }`,
    { keepCase: true },
  )
  .root.lookupType("Forest");

export function decodeForest(bytes: Uint8Array, place: string): AndroidNode[] {
  try {
    const forest = forestType.toObject(forestType.decode(bytes), { defaults: true });
    const windows: { tree: { nodes: AndroidNode[] } | null }[] = forest.windows;
    return windows.flatMap(({ tree }) => tree?.nodes ?? []);
  } catch (error) {
    throw InputError.at(place, `an accessibility tree is damaged (${messageOf(error)}).`);
  }
}

const rolesOfClasses: readonly [RegExp, string][] = [
  [/EditText|AutoComplete/, "textbox"],
  [/CheckBox|CheckedTextView/, "checkbox"],
  [/RadioButton/, "radio"],
  [/Switch$|SwitchCompat|ToggleButton/, "switch"],
  [/Button/, "button"],
  [/Spinner/, "combobox"],
  [/SeekBar/, "slider"],
  [/Image/, "img"],
  [/TextView/, "text"],
  [/RecyclerView|ListView|GridView/, "list"],
  [/Tab$/, "tab"],
];

/** The visible nodes that say or do something. The rest only lay others out. */
export function treeElements(nodes: readonly AndroidNode[]): Element[] {
  return inReadingOrder(nodes.flatMap(toElement));
}

function toElement(node: AndroidNode): Element[] {
  if (!node.bbox_pixels || node.is_visible === false) return [];
  const { x_min, y_min, x_max, y_max } = node.bbox_pixels;
  if (x_max <= x_min || y_max <= y_min) return [];

  const shown = tidy(node.text);
  const label = tidy(node.content_description || node.hint_text);
  const clickable = node.is_clickable || node.is_long_clickable || node.is_checkable;
  if (!(shown || label || clickable || node.is_editable || node.is_scrollable)) return [];

  const box: Box = [x_min, y_min, x_max, y_max];
  const element = {
    role: rolesOfClasses.find(([pattern]) => pattern.test(node.class_name ?? ""))?.[1] ?? "generic",
    text: node.is_editable ? undefined : shown,
    label,
    value: node.is_editable ? shown : undefined,
    states: statesOf({
      clickable,
      editable: node.is_editable,
      scrollable: node.is_scrollable,
      checked: node.is_checked,
      selected: node.is_selected,
      focused: node.is_focused,
      disabled: node.is_enabled === false,
    }),
    hints: hintsOf((node.resource_name || node.resource_id)?.split("/").at(-1)),
    box,
  };
  return [compact(element)];
}

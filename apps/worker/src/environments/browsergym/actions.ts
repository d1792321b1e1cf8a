import { type Aim, scrollDistance } from "@tandem/browser";
import { webUrl } from "@tandem/core/environments";
import { type Action, contains, headings, type Point } from "@tandem/core/gui";

/** A function of BrowserGym's action set, and its arguments. */
export type Call = [name: string, ...given: (string | number)[]];

export interface ActionContext {
  width: number;
  height: number;
  /** BrowserGym's pixels for one of the page's. */
  scale: number;
  url: string;
  mayNavigate: boolean;
  /** Where it may navigate to. Without a list, anywhere. */
  origins?: readonly string[];
  /** Has the page's reader find where an action lands, scrolling there if need be. */
  aim(gesture: "press" | "type" | "select", target: object, text?: string): Promise<Aim>;
}

const SELECT_ALL = process.platform === "darwin" ? "Meta+a" : "Control+a";
const LONG_PRESS_MS = 800;
const WAIT_MS = 1_000;

const presses = {
  click: (at) => [["mouse_click", ...at]],
  double_click: (at) => [["mouse_dblclick", ...at]],
  right_click: (at) => [["mouse_click", ...at, "right"]],
  hover: (at) => [["mouse_move", ...at]],
  long_press: (at) => [
    ["mouse_down", ...at],
    ["noop", LONG_PRESS_MS],
    ["mouse_up", ...at],
  ],
} satisfies Record<string, (at: Point) => Call[]>;

/** The calls that carry out an action as one step of BrowserGym, or why there are none. */
export async function callsFor(action: Action, context: ActionContext): Promise<Call[] | string> {
  const { width, height, scale, aim } = context;
  const scaled = ([x, y]: Point): Point => [x * scale, y * scale];
  const element = "element" in action ? action.element : undefined;
  const point = "point" in action && element === undefined ? action.point : undefined;
  const points = [point, action.type === "drag" ? action.to : undefined];
  const outside = points.find((each) => each && !contains([0, 0, width, height], each));
  if (outside) return `The point (${outside.join(", ")}) is outside the screen`;

  switch (action.type) {
    case "click":
    case "double_click":
    case "right_click":
    case "hover":
    case "long_press": {
      const aimed: Aim = element === undefined ? { point } : await aim("press", { element });
      if (aimed.point) return presses[action.type](scaled(aimed.point));
      return aimed.refusal ?? "The action needs a point or an element";
    }
    case "type":
      return typing(await aim("type", { element, point }, action.text), action.text, point, scaled);
    case "select": {
      const { refusal, frame } = await aim("select", { element, point }, action.text);
      return (
        refusal ?? (frame === undefined ? [] : "A list in another site's frame cannot be read")
      );
    }
    case "scroll": {
      const [across, down] = headings[action.direction];
      const by = scaled([across * scrollDistance(width), down * scrollDistance(height)]);
      return [["scroll_at", ...scaled(point ?? [width / 2, height / 2]), ...by]];
    }
    case "drag":
      return [["mouse_drag_and_drop", ...scaled(action.point), ...scaled(action.to)]];
    case "key":
      return [["keyboard_press", action.keys]];
    case "wait":
      return [["noop", WAIT_MS]];
    case "finish":
      return [
        [action.status === "done" ? "send_msg_to_user" : "report_infeasible", action.text ?? ""],
      ];
    case "navigate": {
      if (!context.mayNavigate) break;
      const url = webUrl(action.text, context.url);
      if (!url) return "Only http and https addresses can be opened";
      const isAllowed = context.origins?.includes(url.origin) ?? true;
      return isAllowed ? [["goto", url.href]] : `${url.origin} is not one of the site's origins`;
    }
    case "back":
      if (context.mayNavigate) return [["go_back"]];
  }
  return `The action ${action.type} is not available here`;
}

function typing(
  aim: Aim,
  text: string,
  given: Point | undefined,
  scaled: (point: Point) => Point,
): Call[] | string {
  if (aim.refusal) return aim.refusal;
  if (aim.focused) return [["keyboard_type", text]];
  const point = aim.frame === undefined ? aim.point : given;
  // With no point, the reader has set a field that takes no keys, such as a date's.
  if (!point) return [];
  return [
    ["mouse_click", ...scaled(point)],
    ["keyboard_press", SELECT_ALL],
    text === "" ? ["keyboard_press", "Backspace"] : ["keyboard_type", text],
  ];
}

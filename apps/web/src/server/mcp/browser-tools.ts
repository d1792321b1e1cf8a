import { InputError } from "@tandem/core/common";
import {
  type Action,
  centre,
  DIALOG_CANCEL,
  DIALOG_OK,
  DIALOG_TEXT,
  finishStatuses,
  type Point,
  type Screen,
} from "@tandem/core/gui";
import type { Turn } from "@tandem/core/serving";
import { z } from "zod";
import { conflict } from "../api/errors.ts";
import { lookupText } from "../api/schemas.ts";
import { episodeMeant } from "./current-episode.ts";
import { asText, type Content, defineTool, type Tool, type ToolContext } from "./tool.ts";
import { describeTurn } from "./turn-text.ts";

// The names of these tools and of their parameters are those of Playwright 1.66's MCP server.

const inEpisode = z.strictObject({
  episode: lookupText.optional().describe("Its id. Needed only while several are open."),
});
type InEpisode = z.infer<typeof inEpisode>;

const target = z.string().describe("An element's `ref` in the snapshot.");
const element = z.string().optional().describe("The element in words. It is not used.");
const atElement = inEpisode.extend({ target, element });
const atPoint = inEpisode.extend({ x: z.number(), y: z.number() });
const button = z.enum(["left", "right"]).optional();

async function turnMeant({ episode }: InEpisode, context: ToolContext): Promise<Turn> {
  return context.api.outsideEpisodes.turn({ id: await episodeMeant(context, episode) });
}

/** A tool that takes one step. `look` gives the screen, for an action that depends on it. */
function actionTool<Input extends InEpisode>(
  name: string,
  description: string,
  input: z.ZodType<Input>,
  toAction: (input: Input, look: () => Promise<Screen>) => Action | Promise<Action>,
): Tool {
  async function run(given: Input, context: ToolContext): Promise<Content> {
    const id = await episodeMeant(context, given.episode);
    const { turn, step } = context.api.outsideEpisodes;
    const action = await toAction(given, async () => (await turn({ id })).screen);
    return asText(describeTurn(await step({ id, action })));
  }
  return defineTool({ name, description, right: "play suites", readOnly: false, input, run });
}

function clickType(
  side: z.infer<typeof button>,
  isDouble = false,
): `${"" | "double_" | "right_"}click` {
  if (side === "right") return "right_click";
  return isDouble ? "double_click" : "click";
}

function centreOf({ elements }: Screen, ref: string, field: string): Point {
  const box = elements?.find(({ id }) => id === ref)?.box;
  if (!box) throw InputError.at(field, "is not the `ref` of an element on the screen.");
  return centre(box);
}

export const browserTools: Tool[] = [
  defineTool({
    name: "browser_snapshot",
    description: "List the elements of the screen as the last step left it. It costs no step.",
    right: "play suites",
    readOnly: true,
    input: inEpisode.extend({
      boxes: z.boolean().optional().describe("Adds [box=x,y,width,height] to each, in pixels."),
    }),
    run: async (input, context) => asText(describeTurn(await turnMeant(input, context), input)),
  }),
  defineTool({
    name: "browser_take_screenshot",
    description: "See the screen as the last step left it. It costs no step.",
    right: "play suites",
    readOnly: true,
    input: inEpisode,
    async run(input, context) {
      const [, data] = (await turnMeant(input, context)).screen.image?.split(",") ?? [];
      if (!data) throw conflict("This episode was started with `screenshots: false`.");
      return [{ type: "image", mimeType: "image/png", data }];
    },
  }),
  actionTool(
    "browser_click",
    "Click an element.",
    atElement.extend({ doubleClick: z.boolean().optional(), button }),
    ({ target, button, doubleClick }) => ({
      type: clickType(button, doubleClick),
      element: target,
    }),
  ),
  actionTool(
    "browser_type",
    "Replace a field's contents.",
    atElement.extend({
      text: z.string(),
      submit: z.boolean().optional().describe("Presses Enter after it, in the same step."),
      slowly: z.boolean().optional().describe("It is not used."),
    }),
    ({ target, text, submit }) => ({
      type: "type",
      element: target,
      text: submit ? `${text}\n` : text,
    }),
  ),
  actionTool(
    "browser_select_option",
    "Choose an option of a list, by its text.",
    atElement.extend({ values: z.array(z.string()).length(1, "must hold one option a step") }),
    ({ target, values: [text = ""] }) => ({ type: "select", element: target, text }),
  ),
  actionTool("browser_hover", "Move the mouse over an element.", atElement, ({ target }) => ({
    type: "hover",
    element: target,
  })),
  actionTool(
    "browser_drag",
    "Drag one element onto another.",
    inEpisode.extend({
      startTarget: target,
      startElement: element,
      endTarget: target,
      endElement: element,
    }),
    async ({ startTarget, endTarget }, look) => {
      const screen = await look();
      const point = centreOf(screen, startTarget, "startTarget");
      return { type: "drag", point, to: centreOf(screen, endTarget, "endTarget") };
    },
  ),
  actionTool(
    "browser_press_key",
    "Press a key, such as `Enter`, `ArrowDown` or `Control+a`.",
    inEpisode.extend({ key: z.string() }),
    ({ key }) => ({ type: "key", keys: key }),
  ),
  actionTool(
    "browser_handle_dialog",
    "Answer an open alert, confirm or prompt.",
    inEpisode.extend({ accept: z.boolean(), promptText: z.string().optional() }),
    ({ accept, promptText }) =>
      accept && promptText
        ? { type: "type", element: DIALOG_TEXT, text: `${promptText}\n` }
        : { type: "click", element: accept ? DIALOG_OK : DIALOG_CANCEL },
  ),
  actionTool(
    "browser_navigate",
    "Go to an address on the episode's site.",
    inEpisode.extend({ url: z.string() }),
    ({ url }) => ({ type: "navigate", text: url }),
  ),
  actionTool("browser_navigate_back", "Go back a page.", inEpisode, () => ({ type: "back" })),
  actionTool(
    "browser_wait_for",
    "Let one step pass, and read the screen again.",
    inEpisode.extend({ time: z.number().optional().describe("It is not used.") }),
    () => ({ type: "wait" }),
  ),
  actionTool(
    "browser_mouse_click_xy",
    "Click at a point of the screenshot.",
    atPoint.extend({ button, clickCount: z.literal([1, 2]).optional() }),
    ({ x, y, button, clickCount }) => ({
      type: clickType(button, clickCount === 2),
      point: [x, y],
    }),
  ),
  actionTool("browser_mouse_move_xy", "Move the mouse to a point.", atPoint, ({ x, y }) => ({
    type: "hover",
    point: [x, y],
  })),
  actionTool(
    "browser_mouse_drag_xy",
    "Drag from one point to another.",
    inEpisode.extend({
      startX: z.number(),
      startY: z.number(),
      endX: z.number(),
      endY: z.number(),
    }),
    ({ startX, startY, endX, endY }) => ({
      type: "drag",
      point: [startX, startY],
      to: [endX, endY],
    }),
  ),
  actionTool(
    "browser_mouse_wheel",
    "Scroll in the direction of the larger delta. The distance is fixed.",
    inEpisode
      .extend({ deltaX: z.number().default(0), deltaY: z.number().default(0) })
      .refine(({ deltaX, deltaY }) => deltaX !== 0 || deltaY !== 0, "give deltaX or deltaY"),
    ({ deltaX, deltaY }) =>
      Math.abs(deltaY) >= Math.abs(deltaX)
        ? { type: "scroll", direction: deltaY > 0 ? "down" : "up" }
        : { type: "scroll", direction: deltaX > 0 ? "right" : "left" },
  ),
  actionTool(
    "finish",
    "End the episode and have it judged. Call it once the work is done, or to give up.",
    inEpisode.extend({
      status: z.enum(finishStatuses).describe("`impossible` gives up."),
      text: z.string().optional().describe("The answer, if the instruction asks for one."),
    }),
    ({ status, text }) => ({ type: "finish", status, text }),
  ),
  defineTool({
    name: "browser_close",
    description: "Leave the episode without being judged. It counts as failed.",
    right: "play suites",
    readOnly: false,
    input: inEpisode,
    async run({ episode }, context) {
      await context.api.outsideEpisodes.close({ id: await episodeMeant(context, episode) });
      return asText("The episode is closed.");
    },
  }),
];

import {
  type Action,
  contains,
  type Direction,
  headings,
  type Point,
  pointSchema,
} from "@tandem/core/gui";
import type { ViewportSize } from "playwright-core";
import { z } from "zod";
import type { FrameRuntime } from "./frames.ts";
import type { Keyboard } from "./keyboard.ts";
import type { Mouse } from "./mouse.ts";
import type { ActionTarget, Aim } from "./protocol.ts";
import { TAKES_NO_TEXT } from "./refusals.ts";
import { scrollDistance } from "./scroll-distance.ts";
import { Typist } from "./typing.ts";

const LONG_PRESS_MS = 800;

export interface Controls {
  runtime: FrameRuntime;
  mouse: Mouse;
  keyboard: Keyboard;
  viewport: ViewportSize;
  /** Where a scroll without a point turns the wheel. */
  middle: Point;
  /** Aborts when what is left of the action must not be done. */
  interrupted: AbortSignal;
}

/** Why an action could not be carried out. Nothing when it was. */
export type Refusal = string | undefined;

/** The actions that stay within a page. */
export async function perform(action: Action, controls: Controls): Promise<Refusal> {
  const { runtime, mouse, keyboard, viewport } = controls;
  const outside = pointsOf(action).find(
    (point) => !contains([0, 0, viewport.width, viewport.height], point),
  );
  if (outside) return `The point (${outside.join(", ")}) is outside the screen`;

  switch (action.type) {
    case "click":
      return press(action, controls, (point) => mouse.click(point));
    case "double_click":
      return press(action, controls, (point) => mouse.click(point, "left", 2));
    case "right_click":
      return press(action, controls, (point) => mouse.click(point, "right"));
    case "hover":
      return press(action, controls, (point) => mouse.move(point));
    case "long_press":
      return press(action, controls, (point) =>
        mouse.hold(point, () =>
          runtime.evaluate(`__tandem.settle(${LONG_PRESS_MS}, true)`, z.null()),
        ),
      );
    case "type":
      return type(targetOf(action), action.text, controls);
    case "select":
      return (await runtime.aim("select", targetOf(action), action.text)).refusal;
    case "scroll":
      return scroll(action.direction, action.point, controls);
    case "drag":
      await mouse.drag(action.point, action.to);
      return undefined;
    case "key":
      return keyboard.press(action.keys);
    case "wait":
    case "finish":
      return undefined;
    default:
      return `The action ${action.type} is not available here`;
  }
}

function targetOf({ element, point }: ActionTarget): ActionTarget {
  return element === undefined ? { point } : { element };
}

function pointsOf(action: Action): Point[] {
  if (action.type === "drag") return [action.point, action.to];
  const point = "point" in action ? targetOf(action).point : undefined;
  return point ? [point] : [];
}

async function press(
  target: ActionTarget,
  { runtime, mouse }: Controls,
  gesture: (point: Point) => Promise<unknown>,
): Promise<Refusal> {
  const { element } = target;
  const { point, scrolled, refusal }: Aim =
    element === undefined
      ? { point: target.point, refusal: "The action needs a point or an element" }
      : await runtime.aim("press", { element });
  if (!point) return refusal;
  if (scrolled) await mouse.stir();
  await gesture(point);
  return undefined;
}

async function type(target: ActionTarget, text: string, controls: Controls): Promise<Refusal> {
  const { mouse, keyboard, interrupted } = controls;
  const aim = await controls.runtime.aim("type", target, text);
  const { point, scrolled, focused, refusal } = aim;
  if (scrolled) await mouse.stir();
  if (point) await mouse.click(point);
  const typist = aim.keyByKey ? new Typist(keyboard, aim.runtime, interrupted) : undefined;
  if (focused) await (typist ? typist.add(text) : keyboard.type(text));
  if (point && typist) return (await typist.replace(text)) ? undefined : TAKES_NO_TEXT;
  if (point) await keyboard.replaceAtOnce(text);
  return refusal;
}

async function scroll(
  direction: Direction,
  given: Point | undefined,
  controls: Controls,
): Promise<Refusal> {
  const { runtime, mouse, viewport, middle } = controls;
  const [across, down] = headings[direction];
  const axis = across === 0 ? "y" : "x";
  const point =
    given ??
    (await runtime.evaluate(`__tandem.targets.wheelSpot([${middle}], "${axis}")`, pointSchema));
  const [{ extent }] = await Promise.all([runtime.aim("scroll", { point }, axis), runtime.drawn()]);
  const view = across === 0 ? viewport.height : viewport.width;
  const distance = scrollDistance(view, extent);
  await mouse.wheel(point, [across * distance, down * distance]);
  await runtime.drawn();
  return undefined;
}

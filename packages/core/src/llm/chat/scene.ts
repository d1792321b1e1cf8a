import type { Observation } from "../../agents/index.ts";
import { InputError } from "../../common/index.ts";
import {
  type Action,
  ASSUMED_SCREEN,
  type Box,
  contains,
  type Screen,
  summariseHistory,
} from "../../gui/index.ts";
import type { Dialect, Statement } from "../dialects/dialect.ts";
import { promptDialects } from "../dialects/dialects.ts";
import { extentOf, type Frame, frameOf, toModel } from "../dialects/space.ts";
import { aimOf, statementOf } from "../dialects/write.ts";
import { isBlind } from "./ask.ts";
import type { Message, Picture } from "./chat.ts";
import { listElements, markOf } from "./elements.ts";
import { legibleScale } from "./legible.ts";
import { fillTemplate, type Prompt, uses } from "./prompt.ts";

/** One screen as one prompt shows it: what the three roles' prompts have in common. */
export class PromptScreen {
  readonly dialect: Dialect;
  readonly frame: Frame;
  /** Whether the model sees elements' numbers, and so can answer with one. */
  readonly numbered: boolean;
  private readonly marks: boolean;

  constructor(
    private readonly prompt: Prompt,
    readonly screen: Screen,
  ) {
    const hasElements = Boolean(screen.elements?.length);
    const { width = ASSUMED_SCREEN.width, height = ASSUMED_SCREEN.height } = screen;
    const view: Box = screen.tile ?? [0, 0, width, height];
    this.dialect = promptDialects[prompt.dialect];
    this.marks = prompt.screenshot === "marks" && hasElements && screen.image !== undefined;
    this.numbered = this.marks || (hasElements && uses(prompt, "elements"));
    const scale = this.marks ? legibleScale(view[2] - view[0], view[3] - view[1]) : 1;
    this.frame = frameOf(this.dialect.space, view, prompt, scale);
  }

  /** Whether answers name a mark rather than a point. Only Tandem's dialect has a word for that. */
  get answersByMark(): boolean {
    return this.numbered && this.prompt.dialect === "tandem";
  }

  get letters(): [string, string] {
    return this.frame.space.axes === "xy" ? ["x", "y"] : ["y", "x"];
  }

  get coordinates(): string {
    const [across, down] = extentOf(this.frame);
    return `x runs from 0 at the left to ${across}, and y from 0 at the top to ${down}.`;
  }

  /** An action as the model would say it. */
  statement(action: Action): Statement {
    const statement = statementOf(action, this.frame, this.screen);
    const mark = this.answersByMark && !statement.to ? markOf(action, this.screen) : undefined;
    return mark === undefined ? statement : { ...statement, at: undefined, mark };
  }

  /** An action with its points in the model's space, and its element only where that means something. */
  shown(action: Action): Action {
    const point = aimOf(action, {});
    return {
      ...action,
      ...(point && { point: toModel(this.frame, point) }),
      ...(action.type === "drag" && { to: toModel(this.frame, action.to) }),
      ...(point && !this.numbered && { element: undefined }),
    };
  }

  /** A point of an earlier page means nothing in a tile of this one, or beyond its edge. */
  private canPlace(past: Action): boolean {
    const point = aimOf(past, {});
    return !point || (!this.screen.tile && contains(this.frame.view, point));
  }

  task(observation: Observation): Record<string, string> {
    const { instruction, stepInstruction, history, historyTargets = [] } = observation;
    const targets = history.map(
      (past, index) =>
        historyTargets[index] ?? (this.canPlace(past) ? null : "a place on an earlier screen"),
    );
    return {
      instruction: stepInstruction ? `${instruction}\nThis step: ${stepInstruction}` : instruction,
      history: summariseHistory(
        history.map((action) => this.shown(action)),
        targets,
      ),
    };
  }

  picture(highlight?: Action): Picture | undefined {
    const { prompt, screen, frame, marks } = this;
    const { image } = screen;
    if (image === undefined || prompt.screenshot === "none") return undefined;
    return { screen: { ...screen, image }, size: frame.size, marks, highlight };
  }

  messages(values: Record<string, string>, highlight?: Action): Message[] {
    const { prompt, screen, frame } = this;
    if (isBlind(prompt, screen)) {
      throw InputError.at("screen.image", "is missing, and this model sees only screenshots.");
    }
    const writeBox = ([x1, y1, x2, y2]: Box): number[] => [
      ...toModel(frame, [x1, y1]),
      ...toModel(frame, [x2, y2]),
    ];
    const elements = uses(prompt, "elements")
      ? listElements(screen, highlight && [highlight], writeBox)
      : "";
    const all = { elements, coordinates: this.coordinates, ...values };
    const system = fillTemplate(prompt.system, all);
    const picture = this.picture(highlight);
    const user: Message = { role: "user", text: fillTemplate(prompt.template, all), picture };
    return system ? [{ role: "system", text: system }, user] : [user];
  }
}

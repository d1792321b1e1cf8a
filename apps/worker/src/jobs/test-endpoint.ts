import type { Observation } from "@tandem/core/agents";
import { at } from "@tandem/core/common";
import type { Screen } from "@tandem/core/gui";
import {
  type CalibrationScreen,
  calibrate,
  calibrationScreens,
  defaultPrompt,
  grounderMessages,
  plannerMessages,
  promptDialects,
  RefusedRequest,
  type Trial,
} from "@tandem/core/llm";
import sharp from "sharp";
import { openEndpoint } from "../models/endpoint/backend.ts";
import { EndpointChat } from "../models/endpoint/endpoint-chat.ts";
import { probe } from "../models/endpoint/probe.ts";
import { oneJob } from "./handler.ts";

/** Buttons are told apart by colour, since text would need the machine to have fonts. */
function paint({ width, height, targets }: CalibrationScreen): Promise<Uint8Array> {
  const buttons = targets.map(
    ({ fill, box: [x1, y1, x2, y2] }) =>
      `<rect x="${x1}" y="${y1}" width="${x2 - x1}" height="${y2 - y1}" rx="8" fill="${fill}"/>`,
  );
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="100%" height="100%" fill="#f4f4f5"/>${buttons.join("")}</svg>`;
  return sharp(Buffer.from(svg)).png().toBuffer();
}

/** At its first step or, after the answer `output`, at its second. */
function clickTask(description: string, screen: Screen, output?: string): Observation {
  const task = { instruction: `Click ${description}.`, screen };
  if (output === undefined) return { ...task, history: [] };
  return { ...task, history: [{ type: "click" }], earlier: [{ screen, output }] };
}

export const testEndpoint = oneJob(
  "testEndpoint",
  async ({ model }, { store, runner, progress }) => {
    const line = await openEndpoint(runner, model);
    const { role, prompt } = line.version;
    const { dialect, minPixels, maxPixels, maxSide } = prompt;
    const computerUse = promptDialects[dialect].tool !== undefined;
    const asking =
      role === "grounder"
        ? { ...prompt, screenshot: "plain" as const }
        : defaultPrompt("grounder", { dialect, minPixels, maxPixels, maxSide });
    const painted = calibrationScreens.map(async (drawing) => {
      const screen = {
        width: drawing.width,
        height: drawing.height,
        image: await store.blobs.put(await paint(drawing)),
      };
      return drawing.targets.map(({ colour, box }) => {
        const description = `the ${colour} button`;
        const messages = computerUse
          ? plannerMessages(prompt, clickTask(description, screen))
          : grounderMessages(asking, { description, screen });
        return {
          screen,
          description,
          box,
          messages,
          sent: messages.at(-1)?.picture?.size ?? screen,
        };
      });
    });
    const questions = (await Promise.all(painted)).flat();

    const sees = prompt.screenshot !== "none";
    const { description, screen } = at(questions, questions.length - 1);
    const checks = await probe(line, {
      picture: sees ? grounderMessages(asking, { description, screen }).slice(-1) : undefined,
      computerUse: computerUse
        ? (output) => plannerMessages(prompt, clickTask(description, screen, output))
        : undefined,
    });
    const points = role === "grounder" || prompt.points;
    if (!sees || !points || checks.some(({ outcome }) => outcome === "failed"))
      return { checks, calibration: null };

    const chat = new EndpointChat(line);
    const trials: Trial[] = [];
    try {
      for (const { messages, ...question } of questions) {
        progress((trials.length + 1) / (questions.length + 1));
        const answers = await chat.complete([{ messages, count: 1, temperature: 0, computerUse }]);
        trials.push({ ...question, output: at(at(answers, 0), 0).text });
      }
    } catch (error) {
      if (!(error instanceof RefusedRequest)) throw error;
      const detail = `${error.problems[0]?.message} If the screenshot is too large for it, lower maxPixels.`;
      return {
        checks: [...checks, { name: "Large images", outcome: "failed", detail }],
        calibration: null,
      };
    }
    return { checks, calibration: calibrate(trials, dialect) };
  },
);

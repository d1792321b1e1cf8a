import { readdirSync, readFileSync } from "node:fs";
import { at, type Random, readYaml } from "@tandem/core/common";
import { drawValue } from "@tandem/core/environments";
import { z } from "zod";
import type { Pattern } from "../src/skills/text.ts";
import { intents, operationOf } from "../src/skills/wording/gist.ts";
import type { Slot } from "../src/skills/wording/job.ts";

/** By each slot's name: a kind of `values.yaml`, or its options. */
const slotsSchema = z.record(z.string(), z.union([z.string(), z.array(z.string())])).default({});
const appSchema = z.array(
  z.strictObject({
    operation: z.enum(intents),
    finds: slotsSchema,
    enters: slotsSchema,
    /** One a line, the plainest first. A word in brackets reads like a value, but never changes. */
    wordings: z.string(),
  }),
);
const valuesSchema = z.record(z.string(), z.array(z.array(z.string())));
export type Values = z.infer<typeof valuesSchema>;

export interface CorpusJob {
  intent: string;
  operation: string;
  slots: (Pick<Slot, "label" | "kind"> & { source: string | string[] })[];
  wordings: Pattern[];
  constants: string[];
}

const read = (path: string): unknown =>
  readYaml(readFileSync(new URL(path, import.meta.url), "utf8"), path);

function jobOf({
  operation: intent,
  finds,
  enters,
  wordings,
}: z.infer<typeof appSchema>[number]): CorpusJob {
  const slots = Object.entries({ ...finds, ...enters }).map(([label, source]) => {
    const sought = Array.isArray(source) ? "option" : "record";
    return { label, source, kind: label in finds ? sought : "text" } as const;
  });
  const patternOf = (line: string): Pattern =>
    line
      .replace(/[[\]]/g, "")
      .split(/\{(\w+)\}/)
      .map((piece, index) => (index % 2 ? slots.findIndex(({ label }) => label === piece) : piece))
      .filter((piece) => piece !== "");
  const constants = wordings.toLowerCase().match(/(?<=\[)\w+/g) ?? [];
  return {
    intent,
    operation: operationOf(intent),
    slots,
    wordings: wordings.trim().split("\n").map(patternOf),
    constants,
  };
}

export function readCorpus(): { apps: CorpusJob[][]; values: Values } {
  const names = readdirSync(new URL("corpus", import.meta.url)).sort();
  return {
    apps: names.map((name) => appSchema.parse(read(`corpus/${name}`)).map(jobOf)),
    values: valuesSchema.parse(read("values.yaml")),
  };
}

/** Short lists are shared. */
const LONG_LIST = 8;

/** One of two halves, so that a model can be tried on values that it was not fitted to. */
export function halfOf(values: Values, half: number): Values {
  const cut = (list: string[]): string[] =>
    list.length < LONG_LIST ? list : list.filter((_, index) => index % 2 === half);
  return Object.fromEntries(Object.entries(values).map(([kind, parts]) => [kind, parts.map(cut)]));
}

const AFTERTHOUGHTS = [
  " please",
  " now",
  " today",
  " tomorrow",
  " thanks",
  " asap",
  " for me",
  " instead",
  " too",
];

/** Sometimes with a word after its last value, as people type. */
export function asTyped(wording: Pattern, random: Random): Pattern {
  const trails = typeof wording.at(-1) === "number" && random.next() < 0.2;
  return trails ? [...wording, random.pick(AFTERTHOUGHTS)] : wording;
}

export function drawSlot(source: string | string[], values: Values, random: Random): string {
  if (Array.isArray(source)) return random.pick(source);
  const [, parts] = random.pick(
    Object.entries(values).filter(([form]) => form.split("/")[0] === source),
  );
  const pattern = parts.map((part) => random.pick(part)).join("");
  return String(drawValue({ pattern }, random));
}

export interface Request {
  intent: string;
  wording: Pattern;
}

/** Those of no app, as wordings whose slots are all the first. */
export function readRequests(): Request[] {
  const lists = z.record(z.enum(intents), z.string()).parse(read("operations.yaml"));
  return Object.entries(lists).flatMap(([intent, lines]) =>
    lines
      .trim()
      .split("\n")
      .map((line) => ({
        intent,
        wording: line.split(/(_)/).map((piece) => (piece === "_" ? 0 : piece)),
      })),
  );
}

const framesSchema = z.record(z.enum(["same", "refrain", "ask/whether"]), z.array(z.string()));
const frames = framesSchema.parse(read("frames.yaml"));
const EXCEPTIONS = ["except", "but", "other than", "apart from", "besides", "except for"];
/** Their plainest wordings are questions, which no frame fits. */
const QUESTIONS = ["ask", "count"];

/** A job's plainest wording within other words, and what it asks for then. */
export function framings(
  { intent, operation, wordings, slots }: CorpusJob,
  random: Random,
): Request[] {
  const [opening, ...rest] = at(wordings, 0);
  if (typeof opening !== "string" || QUESTIONS.includes(operation)) return [];
  const framed = Object.entries(frames).map(([effect, own]) => {
    const [before = "", after = ""] = random.pick(own).split("*");
    return {
      intent: effect === "same" ? intent : effect,
      wording: [before ? before + opening.toLowerCase() : opening, ...rest, after].filter(
        (piece) => piece !== "",
      ),
    };
  });
  const [, verb, noun] = opening.match(/^(.*) the (\w+) $/) ?? [];
  if (!noun || rest[0] !== 0 || slots[0]?.kind !== "record") return framed;
  const others = random.pick([`every ${noun}`, `all ${noun}s`, "everything", "everyone"]);
  const excepting = [`${verb} ${others} ${random.pick(EXCEPTIONS)} `, ...rest];
  return [...framed, { intent: "refrain", wording: excepting }];
}

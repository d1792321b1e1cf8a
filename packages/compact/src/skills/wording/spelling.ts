import { at } from "@tandem/core/common";
import { plain, type Span } from "../text.ts";
import type { Slot } from "./job.ts";
import { wordCount } from "./profile.ts";
import type { Sentence } from "./sentence.ts";

const SHORTEST_PROSE = 3;

const leadOf = (value: string): string => value.match(/^[^\p{L}\p{N}\s{+−.-]*/u)?.[0] ?? "";
const tailOf = (value: string): string => value.match(/[^\p{L}\p{N}\s}+#-]*$/u)?.[0] ?? "";
const count = (text: string, mark: string): number => text.split(mark).length - 1;

/**
 * A span's value. A span runs from word to word, so this decides which marks around it belong to
 * it: all within quotes, and otherwise those that the slot's examples have too.
 */
export function spell({ text, tokens }: Sentence, { first, last }: Span, slot: Slot): string {
  const [start, end] = [at(tokens, first).start, at(tokens, last).end];
  const words = text.slice(start, end);
  const before = text.slice(0, start).match(/[^\p{L}\p{N}\s]*$/u)?.[0] ?? "";
  const after = text.slice(end).match(/^[^\p{L}\p{N}\s]*/u)?.[0] ?? "";

  // What is looked for is spelled as the app spells it.
  const listed = slot.kind === "text" ? [] : [...slot.examples, ...slot.known];
  const known = listed.find((value) => plain(value) === plain(words));
  if (known !== undefined) return known;

  const [opened, closed] = [before.match(/["“]([^"“]*)$/), after.match(/^([^"”]*)["”]/)];
  if (opened && closed) return `${opened[1]}${words}${closed[1]}`;

  // Within a sentence's worth of words, a bracket or a unit is part of the text.
  if (slot.kind === "text" && wordCount(words) >= SHORTEST_PROSE) {
    const own = after.replace(/[.,;:!?"”']+$/, "");
    // Brackets around all of it are the instruction's.
    const isBracketed = before.endsWith("(") && !words.includes(")");
    const closes = isBracketed || (own.includes(")") && !`${before}${words}`.includes("("));
    const isSentence = slot.examples.some((example) => /[.!?]$/.test(example));
    const stop = isSentence ? (after.match(/[.!?]+/)?.[0] ?? "") : "";
    return `${isBracketed ? "" : before.replace(/["“':]/g, "")}${words}${closes ? "" : own}${stop}`;
  }

  const [leads, tails] = [slot.examples.map(leadOf), slot.examples.map(tailOf)];
  const usual = new Set(leads).size === 1 ? at(leads, 0) : "";
  const lead = leads.find((each) => each && before.endsWith(each)) ?? usual;
  const isOpen = count(lead + words, "(") > count(words, ")") && after.startsWith(")");
  const isSentence = tails.some((tail) => /[.!?]$/.test(tail));
  const stop = isSentence ? after.match(/^[.!?]+/)?.[0] : undefined;
  const tail = tails.find((each) => each && after.startsWith(each));
  return `${lead}${words}${isOpen ? ")" : (stop ?? tail ?? "")}`;
}

import { at } from "@tandem/core/common";
import { fill, type Pattern, plain } from "../text.ts";
import type { Job } from "./job.ts";
import { stemsOf } from "./profile.ts";

/** By slot. Each is different. */
function placeholdersOf({ slots }: Job): string[] {
  return slots.map(({ label }, slot) => {
    const isShared = slots.some((other, index) => index !== slot && other.label === label);
    return `{${label}${isShared ? ` ${slot + 1}` : ""}}`;
  });
}

/** A job's first wording as people read it: `Delete order {order}`. */
export const templateOf = (job: Job): string => fill(at(job.wordings, 0), placeholdersOf(job));

/** Another template as a wording of the job. Nothing if it lacks a slot or a required word, or has a new slot. */
export function rewordingOf(template: string, job: Job): Pattern | undefined {
  const placeholders = placeholdersOf(job);
  const wording = template
    .split(/(\{[^{}]*\})/)
    .map((piece, index) => (index % 2 ? placeholders.indexOf(piece) : piece))
    .filter((piece) => piece !== "");
  const stems = stemsOf({
    plain: plain(wording.filter((piece) => typeof piece === "string").join(" ")),
  });
  const isWhole =
    placeholders.every((_, slot) => wording.includes(slot)) &&
    job.requiredWords.every((stem) => stems.includes(stem));
  return isWhole && !wording.includes(-1) && stems.length > 0 ? wording : undefined;
}

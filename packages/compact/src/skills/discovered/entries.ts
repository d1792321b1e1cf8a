import { at, sum } from "@tandem/core/common";
import { type MapField, textsOf, tidied } from "@tandem/core/learning";
import { plain } from "../text.ts";
import { type Cover, joined, type Match, type Request, scaled } from "./request.ts";
import { coverOf, typeOf, type Value, type ValueType } from "./values.ts";

/** How many words before its value a field's name may stand. */
const REACH = 5;
/** In words' worth: what each entry costs, and what one after the first must gain. */
export const ENTRY = 0.3;
const FURTHER = 0.25;
/** A form's switches share most of their words, so a second one must be named in full. */
const FULLY = 0.85;
/** A text is not typed into a field that suits it less than being its default does. */
const LEAST_FIT = 0.45;
/** What a new record is called goes here, wherever the form has that field. */
const NAMING = /^(name|title)\W*$/i;

/** Something that a request may want done to a field. */
export interface Entry {
  field: MapField;
  /** What to type, or the option's name. */
  text: string;
  cover: Cover;
  /** The request's words that it takes as its value. */
  places: number[];
  cost: number;
  /** How much of the field's name, or of its option's, the request says. */
  share: number;
}

export function namesOf({ target, kind }: MapField): string[] {
  const own = kind === "picker" && target.by === "captions" ? [] : [target.name];
  const row = target.by === "row" || own.every((name) => !name) ? target.context.slice(0, 3) : [];
  return [
    ...own,
    ...target.captions,
    ...(kind === "toggle" || target.captions.length === 0 ? row : []),
  ]
    .map(tidied)
    .filter((name, place) => name && (place === 0 || !/\d/.test(name)));
}

const takenBy = ({ example = "" }: MapField): ValueType => typeOf(example);

/** What a form's fields make of one request. */
export class FormReader {
  private readonly entries: Entry[];
  /** It edits what exists, and a request for that names the field. */
  private readonly isFilled: boolean;

  /** `agreement` gives 1 where a toggle and the request both turn something on or off, and -1 where they differ. */
  constructor(
    private readonly fields: readonly MapField[],
    isOfRecord: boolean,
    private readonly request: Request,
    private readonly values: readonly Value[],
    private readonly agreement: (field: MapField) => number,
  ) {
    const texts = fields.filter(({ kind }) => kind === "text");
    this.isFilled =
      (isOfRecord && fields.length > 3) ||
      texts.some(({ value, example = "" }) => value && typeOf(example) === "text");
    this.entries = fields.flatMap((field) => {
      if (field.kind === "text") return this.typed(field);
      return field.kind === "toggle" ? this.toggled(field) : this.chosen(field);
    });
  }

  /** The likeliest sets of entries, given what the route accounts for. `named` are its record's words. */
  fillings(known: Cover, named: Cover): Entry[][] {
    const { request } = this;
    const isFree = ({ places, field }: Entry): boolean =>
      field.kind === "toggle" || places.some((place) => at(named, place) < 0.6);
    const free = this.entries.filter(isFree);
    const ranked = (cover: Cover, taken: readonly Entry[]): { entry: Entry; gain: number }[] =>
      free
        .filter(
          (entry) =>
            !taken.some(
              (other) =>
                other.field === entry.field ||
                areRivals(other.field, entry.field) ||
                (isCheckbox(other) && isCheckbox(entry) && entry.share < FULLY) ||
                other.places.some((place) => entry.places.includes(place)),
            ),
        )
        .map((entry) => ({ entry, gain: request.worth(entry.cover, cover) - entry.cost }))
        .sort((a, b) => b.gain - a.gain);
    return ranked(known, [])
      .slice(0, 2)
      .map(({ entry }) => {
        const taken = [entry];
        for (;;) {
          const [next] = ranked(joined(known, ...taken.map(({ cover }) => cover)), taken);
          if (!next || next.gain < FURTHER)
            return taken.sort(
              (a, b) => this.fields.indexOf(a.field) - this.fields.indexOf(b.field),
            );
          taken.push(next.entry);
        }
      });
  }

  /** Its text fields are all empty, so it hardly works with none filled in. */
  lacksText(entries: readonly Entry[]): boolean {
    const texts = this.fields.filter(({ kind }) => kind === "text");
    return (
      texts.length > 0 &&
      texts.every(({ value }) => !value) &&
      !entries.some(({ field }) => field.kind === "text")
    );
  }

  private labelOf(field: MapField): Match {
    const matches = namesOf(field).map((name) => this.request.match(name, true));
    return {
      cover: joined(
        this.request.nothing,
        ...matches.map(({ cover, share }) => scaled(cover, 0.6 + 0.4 * share)),
      ),
      share: Math.max(0, ...matches.map(({ share }) => share)),
    };
  }

  /** How clearly the field's name stands right by these words. */
  private nearness(label: Cover, places: readonly number[]): number {
    const [first, last] = [at(places, 0), at(places, places.length - 1)];
    const near = [...label].map((amount, place) => {
      const distance = place < first ? first - place : 2 * (place - last);
      return distance > 0 && distance <= REACH ? amount * (1 - 0.12 * (distance - 1)) : 0;
    });
    return Math.max(...near);
  }

  /** A value with no field's name beside it goes here. */
  private isDefault(field: MapField, likes: readonly MapField[]): boolean {
    if (this.fields.filter(({ kind }) => kind === "text").length === 1 && !this.isFilled)
      return true;
    if (takenBy(field) !== "text" && likes.length === 1) return true;
    const empty = likes.filter(({ value }) => !value);
    const naming = empty.find(({ target }) => NAMING.test(target.name));
    return !this.isFilled && field === (naming ?? empty[0]);
  }

  /** Words that only name a field are no value. */
  private isLabel({ type, text, places }: Value, field: MapField): boolean {
    const names = (places.length > 1 ? this.fields : [field]).flatMap(namesOf);
    return type === "text" && names.some((name) => ` ${plain(name)} `.includes(` ${plain(text)} `));
  }

  private typed(field: MapField): Entry[] {
    const { request, values } = this;
    const [label, takes] = [this.labelOf(field), takenBy(field)];
    const texts = this.fields.filter(({ kind }) => kind === "text");
    const likes = texts.filter((other) => takenBy(other) === takes);
    // "Number" says little of which field is meant, where several have it.
    const others = joined(
      request.nothing,
      ...texts.filter((other) => other !== field).map((other) => this.labelOf(other).cover),
    );
    const telling = label.cover.map(
      (amount, place) => amount - 0.5 * Math.min(amount, at(others, place)),
    );
    const alone = 0.6 * label.share + (this.isDefault(field, likes) ? 0.5 : 0);

    return values.flatMap((value) => {
      const { type, places, isQuoted } = value;
      const near = this.nearness(telling, places);
      if (
        this.isLabel(value, field) ||
        (takes !== "text" && takes !== type && !(takes === "email" && near > 0.7))
      )
        return [];
      // A town is like the town that a field holds, and like the word "City".
      const likeness =
        type === "text" && this.isFilled
          ? request.nearestIn(`${field.target.name} ${field.value}`, places)
          : 0;
      const mismatch =
        takes === type
          ? 0
          : texts.some((other) => takenBy(other) === type)
            ? type === "number"
              ? 0.6
              : 2
            : 0.2;
      const fit =
        alone +
        near * (0.4 + 0.6 * label.share) +
        Math.min(0.7, 3 * Math.max(0, likeness - 0.35)) -
        mismatch;
      const rank = values.filter(
        (other) => other.type === type && other.first < value.first,
      ).length;
      const isOutOfOrder = likes.length === 2 && rank !== likes.indexOf(field);
      const amount = isQuoted || type !== "text" ? 0.85 : 0.8 - 0.35 * value.sought;
      const entry = {
        ...{ field, places },
        text: takes === "number" ? value.text.replaceAll(",", "") : value.text,
        cover: joined(label.cover, coverOf(request, value, amount)),
        share: Math.max(label.share, this.isFilled ? fit / 2 : 0),
        cost: ENTRY + 0.6 * Math.max(0, 1.3 - fit) + (isOutOfOrder ? 0.05 : 0),
      };
      return fit >= LEAST_FIT ? entry : [];
    });
  }

  private chosen(field: MapField): Entry[] {
    const { request } = this;
    const label = this.labelOf(field);
    return field.options.flatMap(({ name }) => {
      const { cover, share } = request.match(name, field.options.length <= 12);
      const places = [...cover.keys()].filter(
        (place) => at(cover, place) > 0.5 && at(request.weights, place) > 0.1,
      );
      const isNamed = sum(places.map((place) => at(request.words, place).value)) > 0.5;
      if (places.length === 0 || (share < 0.5 && !isNamed)) return [];
      if (share < 0.9 && places.every((place) => request.isHalfName(place, cover))) return [];
      const fit =
        share +
        0.5 * Math.max(label.share, this.nearness(label.cover, places)) +
        Number(isNamed) / 3;
      // A request rarely asks for what a form holds already.
      const isThere = field.value !== "" && tidied(field.value) === tidied(name);
      const cost =
        ENTRY +
        0.7 * Math.max(0, 1.4 - fit) +
        (isThere ? 0.2 : 0) +
        (label.share < 0.3 && this.isFilled ? 0.6 : 0);
      return {
        field,
        text: name,
        cover: joined(scaled(label.cover, 0.9), cover),
        places,
        cost,
        share: Math.max(label.share, share / 2),
      };
    });
  }

  private toggled(field: MapField): Entry[] {
    const { target, isOn } = field;
    const label = this.labelOf(field);
    const isChoice = target.role !== "checkbox" && target.name !== "";
    const own = target.by === "row" ? textsOf(target) : isChoice ? [target.name] : namesOf(field);
    const matches = own.map((name) => this.request.match(tidied(name), true));
    const share = Math.max(0, ...matches.map((match) => match.share));
    if (share < 0.4) return [];
    const cost =
      ENTRY + 1.2 * (1 - share) - 0.4 * this.agreement(field) + (isChoice && isOn ? 0.5 : 0);
    const cover = joined(
      label.cover,
      ...matches.map((match) => scaled(match.cover, 0.7 + 0.3 * match.share)),
    );
    return [{ field, text: "", cover, places: [], cost, share }];
  }
}

const isCheckbox = ({ field }: Entry): boolean => field.target.role === "checkbox";

/** Two radios of one group. */
const areRivals = ({ target: a }: MapField, { target: b }: MapField): boolean =>
  a.role === "radio" && b.role === "radio" && a.captions.join() === b.captions.join();

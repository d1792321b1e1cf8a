import { at } from "@tandem/core/common";
import { type Card, type Head, headsByRole } from "./card.ts";
import { ENCODER_WIDTH } from "./encoder/sentence-encoder.ts";
import type { Scene } from "./features/scene.ts";
import type { Feed } from "./onnx/session.ts";

/** A scene as numbers. Its rows are its items, then its values. */
export interface EncodedScene {
  itemCount: number;
  /** Each row's features lie between its start and the next row's. */
  rowStarts: Int32Array;
  features: Int32Array;
  strengths: Float32Array;
  meanings: Scene["meanings"];
  /** Triples of relation, from and to. */
  links: Int16Array;
  valueEnds: readonly ({ first: number; last: number } | undefined)[];
  allowed: Scene["allowed"];
  priors: Scene["priors"];
}

/** One output of one example. */
export interface Cell {
  head: Head;
  item: number;
  column: number;
}

export type LogProbabilities = (cell: Cell) => number;

/** `idOf` gives a feature's number, or nothing for one that is to be left out. */
export function encodeScene(
  scene: Scene,
  card: Card,
  idOf: (feature: string) => number | undefined,
): EncodedScene {
  const rowStarts = [0];
  const features: number[] = [];
  const strengths: number[] = [];
  for (const row of [...scene.items, ...scene.values.map((value) => value.features)]) {
    for (const [name, strength] of row) {
      const id = idOf(name);
      if (id === undefined) continue;
      features.push(id);
      strengths.push(strength);
    }
    rowStarts.push(features.length);
  }
  const links: number[] = [];
  for (const { relation, from, to } of scene.links) {
    const channel = card.relations.indexOf(relation);
    if (channel >= 0) links.push(channel, from, to);
  }
  return {
    itemCount: scene.items.length,
    rowStarts: new Int32Array(rowStarts),
    features: new Int32Array(features),
    strengths: new Float32Array(strengths),
    meanings: scene.meanings,
    links: new Int16Array(links),
    valueEnds: scene.values.map(({ ends }) => ends && { first: ends.first, last: ends.last }),
    allowed: scene.allowed,
    priors: scene.priors,
  };
}

/** Added to the logit of what may not be chosen. */
const FORBIDDEN = -1e4;
/** In a feature's place: it is left out. */
export const NO_FEATURE = -1;

/** Examples padded to one size, as the network's inputs. */
export class Batch {
  readonly feeds: Record<string, Feed> = {};
  private readonly items: number;
  private readonly columns: Record<Head, number>;

  constructor(
    private readonly encodedScenes: readonly EncodedScene[],
    card: Card,
  ) {
    this.items = Math.max(1, ...encodedScenes.map(({ itemCount }) => itemCount));
    const values = Math.max(1, ...encodedScenes.map(({ valueEnds }) => valueEnds.length));
    this.columns = { action: card.actionTypes.length, value: values, style: card.styles.length };
    this.fillFeatures();
    if (card.meanings) this.fillMeanings();
    this.fillRelations(card.relations.length);
    if (card.role !== "grounder") this.fillValueEnds();
    for (const head of headsByRole[card.role]) this.fillMask(head);
  }

  /** Where a cell lies in its head's output. */
  offset(row: number, { head, item, column }: Cell): number {
    return (row * this.items + item) * this.columns[head] + column;
  }

  /** Looks up the first example's cells in the network's outputs. */
  reader(output: (head: Head) => Float32Array): LogProbabilities {
    return (cell) => output(cell.head)[this.offset(0, cell)] ?? Number.NEGATIVE_INFINITY;
  }

  /** Adds an input of zeros that is shaped like a head's output. */
  addHeadInput(head: Head, name: string): Float32Array {
    return this.addInput(name, [this.items, this.columns[head]]);
  }

  private addInput(name: string, shape: readonly number[]): Float32Array {
    const whole = [this.encodedScenes.length, ...shape];
    const data = new Float32Array(whole.reduce((product, size) => product * size));
    this.feeds[name] = { data, shape: whole };
    return data;
  }

  private fillFeatures(): void {
    // The first row of the embedding is always listed, so that no input is empty.
    const places = new Map([[0, 0]]);
    for (const { features } of this.encodedScenes) {
      for (const id of features)
        if (id !== NO_FEATURE && !places.has(id)) places.set(id, places.size);
    }
    const width = places.size;
    this.feeds.featureIds = { data: Int32Array.from(places.keys()), shape: [width] };
    const items = this.addInput("itemFeatures", [this.items, width]);
    const values = this.addInput("valueFeatures", [this.columns.value, width]);

    for (const [
      index,
      { itemCount, rowStarts, features, strengths },
    ] of this.encodedScenes.entries()) {
      for (let row = 0; row < rowStarts.length - 1; row++) {
        const isItem = row < itemCount;
        const target = isItem ? items : values;
        const base =
          width *
          (isItem ? index * this.items + row : index * this.columns.value + row - itemCount);
        for (let entry = rowStarts[row] ?? 0; entry < (rowStarts[row + 1] ?? 0); entry++) {
          const place = places.get(features[entry] ?? NO_FEATURE);
          if (place !== undefined) target[base + place] = strengths[entry] ?? 0;
        }
      }
    }
  }

  private fillMeanings(): void {
    const input = this.addInput("meanings", [this.items, ENCODER_WIDTH]);
    for (const [index, { meanings }] of this.encodedScenes.entries()) {
      for (const [item, vector] of meanings.entries())
        if (vector) input.set(vector, (index * this.items + item) * ENCODER_WIDTH);
    }
  }

  private fillRelations(channels: number): void {
    const { items } = this;
    const relations = this.addInput("relations", [channels, items * items]);
    const padding = this.addInput("padding", [1, 1, items]);
    for (const [index, { links, itemCount }] of this.encodedScenes.entries()) {
      padding.fill(FORBIDDEN, index * items + itemCount, (index + 1) * items);
      for (let link = 0; link < links.length; link += 3) {
        const channel = index * channels + at(links, link);
        relations[(channel * items + at(links, link + 1)) * items + at(links, link + 2)] = 1;
      }
    }
  }

  private fillValueEnds(): void {
    const first = this.addInput("valueFirst", [this.columns.value, this.items]);
    const last = this.addInput("valueLast", [this.columns.value, this.items]);
    for (const [index, { valueEnds }] of this.encodedScenes.entries()) {
      for (const [value, ends] of valueEnds.entries()) {
        if (!ends) continue;
        const base = (index * this.columns.value + value) * this.items;
        first[base + ends.first] = 1;
        last[base + ends.last] = 1;
      }
    }
  }

  private fillMask(head: Head): void {
    const mask = this.addHeadInput(head, `${head}Mask`).fill(FORBIDDEN);
    for (const [index, { allowed, priors }] of this.encodedScenes.entries()) {
      for (const [item, columns = []] of allowed[head].entries()) {
        const prior = (head === "action" && priors[item]) || 0;
        for (const column of columns) mask[this.offset(index, { head, item, column })] = prior;
      }
    }
  }
}

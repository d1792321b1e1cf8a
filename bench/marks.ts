import { InputError, mean, messageOf, range, sum } from "@tandem/core/common";
import {
  area,
  type Box,
  centre,
  contains,
  intersect,
  overlap,
  referenceElement,
} from "@tandem/core/gui";
import { markNumbers } from "@tandem/core/llm";
import { openDataset } from "@tandem/datasets";
import { type Marker, openMarker } from "../apps/worker/src/marks/marker.ts";
import { cacheFolder } from "../bin/folders.js";
import { type Benchmark, median, rounded } from "./benchmark.ts";

const MOST_SCREENS_A_PATH = 200;
/** A mark's area over its element's. An icon's ink is much smaller than its touch target. */
const SIZE_MATCH = { least: 0.1, most: 4 };

interface Annotated {
  image: Uint8Array;
  view: Box;
  elements: Box[];
  isClick: boolean;
  /** The element that the reference action clicks, where the screen lists one. */
  target?: Box;
}

interface Marked extends Annotated {
  marks: Box[];
}

async function readScreens(path: string, most: number): Promise<Annotated[]> {
  const screens: Annotated[] = [];
  const source = await openDataset(path);
  try {
    for await (const { step, image } of source.steps({ images: true })) {
      const { screen } = step;
      if (!image || !screen?.width || !screen.height) continue;
      const view: Box = [0, 0, screen.width, screen.height];
      const elements = markNumbers(screen).flatMap(({ element: { box }, visible }) => {
        const shown = visible && box && intersect(box, view);
        return shown ? [shown] : [];
      });
      const isClick = step.action.type === "click";
      const target = isClick ? referenceElement(step)?.box : undefined;
      if (screens.push({ image, view, elements, isClick, target }) >= most) break;
    }
  } finally {
    await source.close();
  }
  if (screens.length === 0) throw InputError.at(path, "holds no screenshots.");
  return screens;
}

function matches(mark: Box, element: Box): boolean {
  const size = area(mark) / area(element);
  return contains(element, centre(mark)) && size >= SIZE_MATCH.least && size <= SIZE_MATCH.most;
}

function recall(screens: Marked[]): Record<string, number> {
  const found = (rule: (mark: Box, element: Box) => boolean): number =>
    sum(
      screens.map(
        ({ marks, elements }) =>
          elements.filter((element) => marks.some((mark) => rule(mark, element))).length,
      ),
    );
  return {
    matched: found(matches),
    overlapped: found((mark, element) => overlap(mark, element) >= 0.5),
    targetsHit: screens.filter(
      ({ marks, target }) => target && marks.some((mark) => contains(target, centre(mark))),
    ).length,
  };
}

/** The control: about as many marks, laid as a grid without a look at the screen. */
function blindGrid({ view, marks }: Marked): Box[] {
  const side = Math.sqrt(area(view) / Math.max(1, marks.length));
  const spans = (length: number): [number, number][] => {
    const count = Math.max(1, Math.round(length / side));
    return range(count).map((cell) => [(cell * length) / count, ((cell + 1) * length) / count]);
  };
  return spans(view[3]).flatMap(([y1, y2]) =>
    spans(view[2]).map(([x1, x2]): Box => [x1, y1, x2, y2]),
  );
}

async function measure(marker: Marker, screens: Annotated[]): Promise<object> {
  const marked: Marked[] = [];
  const seconds: number[] = [];
  const before = process.cpuUsage();
  for (const screen of screens) {
    const start = performance.now();
    const found = await marker.find(screen.image);
    seconds.push((performance.now() - start) / 1000);
    marked.push({ ...screen, marks: found.flatMap(({ box }) => (box ? [box] : [])) });
  }
  const { user, system } = process.cpuUsage(before);
  return {
    ...recall(marked),
    marksPerScreen: rounded(mean(marked.map(({ marks }) => marks.length))),
    secondsPerScreen: rounded(median(seconds)),
    cpuSecondsPerScreen: rounded((user + system) / 1e6 / screens.length),
    blindGrid: recall(marked.map((screen) => ({ ...screen, marks: blindGrid(screen) }))),
  };
}

/** How many of datasets' annotated elements each method finds from the pixels alone. */
export const marks: Benchmark = async ({ scale, paths }) => {
  if (paths.length === 0) throw InputError.at("PATH", "name a dataset that has screenshots.");
  const cache = { cacheFolder: cacheFolder(), log: console.error };
  const image = await openMarker({ method: "image", ...cache });
  const segmenter = await openMarker({ method: "segmenter", ...cache }).catch((error: unknown) =>
    console.error(messageOf(error)),
  );

  const datasets = [];
  for (const path of paths) {
    const screens = await readScreens(path, Math.ceil(MOST_SCREENS_A_PATH * scale));
    datasets.push({
      path,
      screens: screens.length,
      elements: sum(screens.map(({ elements }) => elements.length)),
      clicks: screens.filter(({ isClick }) => isClick).length,
      targets: screens.filter(({ target }) => target).length,
      image: await measure(image, screens),
      segmenter: segmenter ? await measure(segmenter, screens) : null,
    });
  }
  return { figures: { datasets }, misses: [] };
};
